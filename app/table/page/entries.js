// The forms for a ledger's entries, made for a thumb.

import { button, checkbox, h, labelled } from "./dom.js";
import { capital, t, term } from "./language.js";

/** The form has its own controls for these, or they follow from those. */
const NOT_LISTED = ["winner", "discarder", "self_drawn", "patterns", "seat", "kind", "how", "seat_wind", "round_wind"];
/** These are needed too often to be folded away. */
const USUAL = ["opened", "fan", "flowers"];
const MANY_PATTERNS = 20;

/** `choices` are pairs of a value and its label. */
function chips(legend, name, type, choices) {
  const chip = ([value, label]) => h("label.chip", h("input", { type, name, value }), h("span", label));
  return h("fieldset.field", h("legend", legend), h(".choices.wide", choices.map(chip)));
}

function form(content, submit, cancel) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return h("form.panel.entry-form", { onsubmit }, content, h(".buttons", h("button.primary", t("Enter")), button(t("Cancel"), cancel)));
}

const seated = ({ standing }) => standing.players.map((name, seat) => [seat, name]);

export function kongForm(about, send, cancel) {
  const kinds = about.kong_kinds.map((kind) => [kind, capital(term(kind))]);
  const content = [chips(t("Player"), "player", "radio", seated(about)), chips(t("Kind"), "kind", "radio", kinds)];
  return form(content, (data) => send("kong", { player: data.get("player") ?? "", kind: data.get("kind") ?? "" }), cancel);
}

export function winForm(about, send, cancel) {
  const players = seated(about), fields = about.fields.filter(({ name }) => !NOT_LISTED.includes(name));
  const control = ({ name, help, is_switch: isSwitch, is_list: isList }) => {
    const label = capital(term(name));
    if (about.seat_fields.includes(name)) return chips(label, name, isList ? "checkbox" : "radio", players);
    return labelled(label, isSwitch ? checkbox(false, { name, value: "true" }) : h("input", { name, autocapitalize: "off" }), t(help));
  };
  const patterns = chips(t("Patterns"), "patterns", "checkbox", about.patterns.map(([key, name]) => [key, t(name)]));
  const [usual, rare] = [true, false].map((isUsual) => fields.filter(({ name }) => USUAL.includes(name) === isUsual).map(control));
  const content = [
    chips(t("Winner"), "winner", "radio", players),
    chips(t("Discarder"), "discarder", "radio", [["", t("Self-draw")], ...players]),
    about.patterns.length > MANY_PATTERNS ? h("details", h("summary", t("Patterns")), patterns) : patterns,
    usual,
    h("details", h("summary", t("Tiles and more")), h(".fields", rare)),
  ];
  const read = (data) => [...new Set(data.keys())].map((name) => [name, data.getAll(name).length > 1 ? data.getAll(name) : data.get(name)]);
  return form(content, (data) => send("win", { fields: Object.fromEntries(read(data)) }), cancel);
}
