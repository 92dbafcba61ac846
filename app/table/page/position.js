// The form for a position. It reads nothing itself: the server says what each field holds, and makes each change.

import { button, checkbox, fill, h, labelled } from "./dom.js";
import { face, kindOf } from "./faces.js";
import { capital, t, term } from "./language.js";
import { drawnPiece } from "./study/pieces.js";

const TYPING_PAUSE_MS = 200;

export class PositionForm {
  #ask;
  #onChange;
  #rules;
  /** By name, each field on show with its elements. */
  #entries = new Map();
  /** Also those of fields that are not on show. */
  #values = {};
  /** Where the next card goes: a field, perhaps one of its items, and whether it opens a new one. */
  #aim = {};
  #timer;
  #queue = Promise.resolve();
  #pending = 0;
  #palette = h(".palette");
  #notes = h("p.notice");
  element = h(".position");

  /** `ask` sends fields and an edit to the server, and gives nothing if that was refused. */
  constructor(ask, onChange) {
    [this.#ask, this.#onChange] = [ask, onChange];
  }

  /** The fields on show that are filled in. */
  get value() {
    return Object.fromEntries(Object.entries(this.#values).filter(([name]) => this.#entries.has(name)));
  }

  get allValues() {
    return { ...this.#values };
  }

  /** The names of the cards that the fields hold. */
  get cards() {
    return [...this.#entries.values()].flatMap(({ items }) => items.flat().flatMap(({ cards }) => cards));
  }

  /** Resolves once the server has answered all that was typed or clicked. */
  settled() {
    return this.#timer ? this.#send() : this.#queue;
  }

  lay(rules, fields, values) {
    [this.#rules, this.#values] = [rules, { ...values }];
    this.#entries = new Map(fields.map((field) => [field.name, this.#entry(field)]));
    this.element.className = `position fields ${kindOf(rules.palette)}`;
    fill(this.element, [...this.#entries.values()].map(({ element }) => element), fill(this.#notes));
    this.#aimAt({ field: fields.find((field) => field.has_cards).name });
    return this.#send();
  }

  #entry(field) {
    const { name } = field, chips = h(".chips"), value = this.#values[name];
    const plain = { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const input = field.is_switch ? checkbox(false, plain) : h("input", { ...plain, value: typeof value === "string" && value });
    const element = h(".entry", labelled(capital(term(name)), input, t(field.help)), field.has_cards && chips);
    input.addEventListener("input", () => this.#typed(name, field.is_switch ? input.checked && "true" : input.value));
    if (field.has_cards) input.after(button(t("Pick"), () => this.#aimAt({ field: name }), { class: "pick" }));
    return { field, element, input, chips, items: [], titles: [] };
  }

  #typed(name, text) {
    if (text) this.#values[name] = text;
    else delete this.#values[name];
    if (this.#aim.field === name) this.#aim = { field: name };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), TYPING_PAUSE_MS);
    this.#onChange();
  }

  /** One request after another, each with what the one before has left. `edit` is called when its turn comes. */
  #send(edit = () => undefined) {
    const entries = this.#entries;
    this.#timer = clearTimeout(this.#timer);
    const request = async () => {
      const fields = this.value, change = edit();
      const answer = entries === this.#entries && (await this.#ask({ fields, edit: change }));
      if (answer && entries === this.#entries) {
        this.#show(answer, fields, change?.field);
        if (JSON.stringify(this.value) !== JSON.stringify(fields)) this.#onChange();
      }
      this.element.setAttribute("aria-busy", --this.#pending > 0);
    };
    this.element.setAttribute("aria-busy", ++this.#pending > 0);
    return (this.#queue = this.#queue.then(request));
  }

  #show({ fields, notes }, sent, edited) {
    for (const [name, entry] of this.#entries) {
      // What was typed since then has its own answer to come.
      if (this.#values[name] !== sent[name]) continue;
      const { value, text = "", items = [], titles = [] } = fields[name] ?? {};
      if (value === undefined) delete this.#values[name];
      else this.#values[name] = value;
      if (entry.field.is_switch) entry.input.checked = Boolean(text);
      else if (entry.input.value !== text && (name === edited || entry.input !== document.activeElement)) entry.input.value = text;
      if (name === this.#aim.field && items.length !== entry.items.length) this.#aim = { field: name };
      Object.assign(entry, { items, titles });
      this.#drawChips(entry);
    }
    fill(this.#notes, notes.map((note) => h("span", t(note), " ")));
  }

  /** Each piece of the field, which a click takes out. */
  #drawChips({ field: { name, is_list: isList }, chips, items, titles }) {
    const drawnFrom = this.#values[name], isAimedAt = this.#aim.field === name;
    const chip = (item) => (piece, take) => {
      const edit = () => (this.#values[name] === drawnFrom ? { field: name, item, take } : undefined);
      // The second click of a double one would land on the card that has moved up.
      return button(drawnPiece(piece), ({ detail: clicks }) => clicks < 2 && this.#send(edit), { title: t("Take out") });
    };
    const more = (item) =>
      button("+", () => this.#aimAt({ field: name, item }), {
        class: "more",
        "aria-label": t("Add cards here"),
        "aria-pressed": `${isAimedAt && this.#aim.item === item}`,
      });
    const drawn = (pieces, item) => h(".item", titles[item] && h("small", t(titles[item])), pieces.map(chip(item)), isList && more(item));
    fill(chips, items.map(drawn), isAimedAt && this.#aim.opens && items.length > 0 && h("small.next", t("Next item")));
  }

  #aimAt(aim) {
    const entry = this.#entries.get(aim.field), { field } = entry;
    const add = (text) => () =>
      this.#send(() => {
        const edit = { ...(this.#aim.field === field.name ? this.#aim : aim), add: text };
        if (this.#aim.field === field.name) this.#aim = { ...this.#aim, opens: false };
        return edit;
      });
    const next = () =>
      this.#send(() => {
        if (this.#aim.field === field.name) this.#aim = { field: field.name, opens: true };
      });
    const clear = () => {
      entry.input.value = "";
      this.#typed(field.name, "");
    };
    const marks = field.marks.map(({ text, label }) => button(capital(t(label)), add(text), { "data-mark": text }));
    const deck = h(".deck", this.#rules.palette.map((name) => button(face(name), add(name))));
    this.#aim = aim;
    entry.element.append(fill(this.#palette, deck, h(".buttons", field.is_list && button(t("Next item"), next), marks, button(t("Clear"), clear))));
    for (const each of this.#entries.values()) this.#drawChips(each);
  }
}
