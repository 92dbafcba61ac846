// The form for a game and its rule options.

import { button, checkbox, fill, h, labelled, select } from "./dom.js";
import { capital, t, term } from "./language.js";
import { ask } from "./server.js";

let catalogue;

export async function allGames() {
  catalogue ??= (await ask("games")).games;
  return catalogue;
}

/** A message with the form's labels in place of the keys of a game's options. */
export function withLabels(text, spec) {
  return text.replace(/(?<![\w'"])(option )?([a-z_]+)(?:=(\w+))?(?![\w'"])/g, (written, noun = "", name, value) => {
    const isKey = noun || value || name.includes("_") || text.startsWith(`${name} must`);
    if (!isKey || !spec?.options.some((option) => option.name === name)) return written;
    const setting = value && value !== "true" ? `: ${value === "false" ? t("off") : term(value, name)}` : "";
    return `${noun}“${capital(term(name, "option"))}${setting}”`;
  });
}

/** An element, and a function that reads its value. */
function control({ name, choices, default: usual }, value) {
  const labels = choices.map((choice) => [choice, term(choice, name)]);
  if (typeof usual === "boolean") {
    const box = checkbox(value, { name });
    return [box, () => box.checked];
  }
  if (Array.isArray(usual)) {
    const boxes = choices.map((choice) => checkbox([value].flat().includes(choice), { name, value: choice }));
    const group = h(".choices", boxes.map((box, place) => labelled(labels[place][1], box)));
    return [group, () => choices.filter((_, place) => boxes[place].checked)];
  }
  const input = choices.length ? select(labels, value, { name }) : h("input", { name, value, inputmode: "numeric" });
  return [input, () => input.value.trim() || usual];
}

function optionField(option, element) {
  const [label, help] = [capital(term(option.name, "option")), t(option.help)];
  if (!Array.isArray(option.default)) return labelled(label, element, help);
  return h("fieldset.field.wide", h("legend", label), element, h("small", help));
}

export class RulesForm {
  #games;
  #readers = [];
  #fields = h(".fields");

  /** `onChange` is told whether it was the game that changed. */
  constructor(games, { game, options }, onChange) {
    const onchange = () => {
      this.#lay({});
      onChange(true);
    };
    this.#games = games;
    this.picker = select(games.map(({ name, title }) => [name, t(title)]), game, { name: "game", onchange });
    this.element = h("details.panel.rules", { onchange: () => onChange(false) }, h("summary", t("Rule options")), this.#fields);
    this.#lay(this.picker.value === game ? (options ?? {}) : {});
  }

  get spec() {
    return this.#games.find(({ name }) => name === this.picker.value);
  }

  /** With only the options that differ from their defaults. */
  get value() {
    const changed = this.#readers.filter(([option, read]) => `${read()}` !== `${option.default}`);
    return { game: this.spec.name, options: Object.fromEntries(changed.map(([{ name }, read]) => [name, read()])) };
  }

  #lay(values) {
    const controls = this.spec.options.map((option) => [option, ...control(option, values[option.name] ?? option.default)]);
    this.#readers = controls.map(([option, , read]) => [option, read]);
    const preset = ([name, options]) =>
      button(term(name, "preset"), () => {
        this.#lay(options);
        this.element.dispatchEvent(new Event("change"));
      });
    const presets = h(".buttons.wide", t("Set to:"), Object.entries({ defaults: {}, ...this.spec.presets }).map(preset));
    fill(this.#fields, controls.map(([option, element]) => optionField(option, element)), presets);
  }
}
