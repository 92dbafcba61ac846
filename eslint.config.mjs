// Only the files that are listed here are linted. List each new script of the page.
import js from "@eslint/js";
import globals from "globals";

export default [
  {
    ignores: [
      "**/*",
      "!app/",
      "!app/table/",
      "!app/table/page/",
      "!app/table/page/{entries,ledger}.js",
      "!app/table/page/{play,study}/",
      "!app/table/page/{play,study}/*.js",
    ],
  },
  { ...js.configs.recommended, languageOptions: { globals: globals.browser } },
];
