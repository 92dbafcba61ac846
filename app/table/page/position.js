// The form for a position. Its text fields hold the truth, and clicking cards only edits them.

import { button, checkbox, fill, h, labelled } from "./dom.js";
import { face, kindOf } from "./faces.js";
import { capital, t, term } from "./language.js";

const SEPARATOR = /[,，]/;

/** The cards of an item, and the text between them. 123m is spelt out first, so that each tile can go alone. */
function pieces(item, palette) {
  const spelt = item.replace(/(\d+)([mpsz])/g, (whole, ranks, suit) =>
    kindOf(palette) === "tiles" ? [...ranks].map((rank) => rank + suit).join("") : whole,
  );
  return spelt.match(new RegExp(`\\d:|${palette.join("|")}|[a-z]+|\\S`, "g")) ?? [];
}

function asText(value, isList) {
  const items = [value].flat();
  if (!isList || !Array.isArray(value)) return items.join(" ");
  return items.map((item) => [item].flat().join("").replace(/\s/g, "") || "-").join(", ");
}

export class PositionForm {
  #inputs = new Map();
  #unshown = {};
  #rules;
  #onChange;
  #palette = h(".palette");
  element = h(".position");

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The fields that are filled in. */
  get value() {
    const entries = [...this.#inputs].map(([{ name, is_list }, input]) => {
      const text = input.value.trim(), items = text.split(SEPARATOR).map((item) => item.trim());
      if (input.type === "checkbox") return [name, input.checked];
      return [name, is_list && items.length > 1 ? items.filter(Boolean) : text];
    });
    return Object.fromEntries(entries.filter(([, value]) => value === true || value.length));
  }

  /** These, and what was entered in fields that are not on show. */
  get allValues() {
    return { ...this.#unshown, ...this.value };
  }

  lay(rules, fields, values) {
    this.#rules = rules;
    this.#unshown = Object.fromEntries(Object.entries(values).filter(([name]) => !fields.some((field) => field.name === name)));
    this.#inputs.clear();
    this.element.className = `position fields ${kindOf(rules.palette)}`;
    fill(this.element, fields.map((field) => this.#field(field, values[field.name])));
    this.element.querySelector(".pick")?.click();
  }

  #field(field, value) {
    const { name, is_list: isList } = field, chips = h(".chips");
    const plain = { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const input = field.is_switch ? checkbox(Boolean(value), plain) : h("input", { ...plain, value: asText(value ?? "", isList) });
    const element = h(".entry", labelled(capital(term(name)), input, t(field.help)));
    const write = (text) => {
      input.value = text;
      input.dispatchEvent(new Event("input"));
    };
    const drawChips = () => field.has_cards && fill(chips, this.#chips(input.value, write));
    input.addEventListener("input", () => {
      drawChips();
      this.#onChange();
    });
    drawChips();
    this.#inputs.set(field, input);
    if (!field.has_cards) return element;
    const pick = () => element.append(fill(this.#palette, this.#keys(input, isList, write)));
    input.after(button(t("Pick"), pick, { class: "pick" }));
    element.append(chips);
    return element;
  }

  /** Each card of the text, which a click takes out. */
  #chips(text, write) {
    const { palette } = this.#rules, items = text.split(SEPARATOR);
    return items.flatMap((item, index) => {
      const words = item.trim().split(/\s+/).map((word) => pieces(word, palette));
      const without = (word, place) => {
        const left = words.map((each) => (each === word ? each.toSpliced(place, 1) : each).join("")).join(" ");
        write(items.with(index, left).map((each) => each.trim()).join(", "));
      };
      const chip = (word) => (piece, place) =>
        palette.includes(piece) ? button(face(piece), () => without(word, place), { title: t("Take out") }) : h("span", t(piece));
      return item.trim() ? [h(".item", words.map((word) => word.map(chip(word))))] : [];
    });
  }

  #keys(input, isList, write) {
    const { palette, list_words: words } = this.#rules;
    const closed = () => input.value.replace(/[\s,，]+$/, "").replace(/.$/, "$&, ");
    // A word that ends in a colon opens an item, and any other is one.
    const word = (text) => button(capital(t(text)), () => write(closed() + text + (text.endsWith(":") ? "" : ", ")));
    return [
      h(".deck", palette.map((name) => button(face(name), () => write(input.value + name)))),
      h(".buttons", isList && [button(t("Next item"), () => write(closed())), words.map(word)], button(t("Clear"), () => write(""))),
    ];
  }
}
