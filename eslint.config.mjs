// Every script of the page is linted, and nothing else.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/*", "!app/", "!app/table/", "!app/table/page/", "!app/table/page/**/", "!app/table/page/**/*.js"] },
  { ...js.configs.recommended, languageOptions: { globals: globals.browser } },
];
