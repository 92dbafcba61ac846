// Building elements. A string is always text, and never markup.

const SVG = "http://www.w3.org/2000/svg";

const isAbsent = (value) => value === null || value === undefined || value === false;

/** Replace the children. They may be nested in lists, and absent ones are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => !isAbsent(child) && child !== ""));
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isAbsent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `h("p.note", {title}, …)`, where the attributes may be left out. `on…` listens, and `--…` is a CSS variable. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const element = build(document.createElement(tag || "div"), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** `choices` are pairs of a value and its label. */
export function select(choices, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label);
  return h("select", attributes, choices.map(option));
}

export const checkbox = (checked, attributes = {}) => h("input", { type: "checkbox", checked, ...attributes });

export function labelled(label, control, help = "") {
  const isBox = control.type === "checkbox";
  const parts = isBox ? [control, h("span", label)] : [h("span", label), control];
  return h(isBox ? "label.switch" : "label.field", parts, help && h("small", help));
}

/** Run `actions[key]` for a key that was not meant for the control with the focus. */
export function onKeys(actions, signal) {
  const press = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTaken =
      event.target.matches("input:not([type=checkbox]), select, textarea") ||
      (key === "Enter" && event.target.matches("a, summary, button:not(.slot)"));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    // A key that is held down must not make the next move too.
    if (!event.repeat || key.startsWith("Arrow")) actions[key]();
  };
  document.addEventListener("keydown", press, { signal });
}
