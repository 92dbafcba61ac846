// The server's refusals are written for the command line too. Here they name the form's labels instead.

import { capital, t, term } from "../language.js";
import { withLabels } from "../rules.js";

const FLAG_OR_KEY = /--([a-z][a-z-]*)|(?<!['"\w])[a-z]+(?:_[a-z]+)+\b/g;
/** A shell's quoted items, which a field parts with commas. */
const ARGUMENTS = /(--[a-z-]+) "([^"]+(?:" "[^"]+)+)"/g;

/** `fields` are the names of those that the form has, and `spec` is its game. */
export function inFormWords(text, fields, spec) {
  const listed = text.replace(ARGUMENTS, (written, flag, items) => `${flag} ${items.replaceAll('" "', ", ")}`);
  const labelled = listed.replace(FLAG_OR_KEY, (written, flag) => {
    const name = (flag ?? written).replaceAll("-", "_");
    if (flag === "rule") return t("the rule option");
    if (flag === "play") return `“${t("A move to ask about")}”`;
    return fields.includes(name) ? `“${capital(term(name))}”` : written;
  });
  return withLabels(labelled, spec);
}
