// The cards in front of the player. They are chosen by place, since two may be alike.

import { fill, h } from "./dom.js";
import { face, kindOf } from "./faces.js";
import { t } from "./language.js";

/** Cards overlap, and tiles do not. */
const MOST_IN_A_NARROW_ROW = { cards: 13, tiles: 8 };
/** How far a finger moves sideways, in pixels, before it is choosing cards and not scrolling. */
const SWEEP_FROM = 12;

export class Hand {
  #names = [];
  #looks = "";
  #most = 0;
  /** While the pointer is down, whether the cards that it passes over get chosen. */
  #sweep = null;
  /** A touch that may yet turn out to be a scroll: its card, and where it began. */
  #touch = null;
  #onChange;

  element = h(".hand", {
    role: "group",
    onpointerdown: (event) => this.#press(event),
    onpointermove: (event) => this.#drag(event),
    // A key or a screen reader clicks without a pointer.
    onclick: (event) => event.detail === 0 && !event.pointerType && this.#toggle(event.target.closest(".slot")),
  });

  /** `onChange` is told whether it was the player who chose. */
  constructor(onChange = () => {}) {
    this.#onChange = onChange;
  }

  get #slots() {
    return [...this.element.children];
  }

  get chosen() {
    return this.#slots.flatMap((slot, place) => (isChosen(slot) ? [this.#names[place]] : []));
  }

  /** Up to `most` cards can be chosen. The choice and the focus stay for as long as the cards do. */
  show(names, looks, hasDrawn, most, labels = []) {
    const signature = JSON.stringify([names, looks.marked, hasDrawn]);
    this.#most = most;
    if (signature !== this.#looks) this.#lay(names, looks, hasDrawn);
    this.#looks = signature;
    this.#slots.forEach((slot, place) => {
      slot.disabled = most === 0;
      slot.querySelector(".label")?.remove();
      if (labels[place]) slot.append(h("span.label", t(labels[place])));
    });
    if (this.chosen.length > most) this.choose([]);
  }

  #lay(names, looks, hasDrawn) {
    const kept = names.length > this.#names.length ? this.chosen : [];
    const focus = this.#slots.indexOf(document.activeElement);
    const rows = Math.ceil(names.length / MOST_IN_A_NARROW_ROW[kindOf(names)]) || 1;
    const slot = (name) => h("button.slot", { type: "button", tabindex: -1 }, face(name, looks));
    this.#names = names;
    fill(this.element, names.map(slot)).classList.toggle("has-drawn", hasDrawn);
    this.element.style.setProperty("--count", names.length || 1);
    this.element.style.setProperty("--narrow-count", Math.ceil(names.length / rows) || 1);
    this.#slots[0]?.setAttribute("tabindex", 0);
    if (focus >= 0) this.#slots[Math.min(focus, names.length - 1)]?.focus({ preventScroll: true });
    this.choose(kept);
  }

  choose(names) {
    const wanted = [...names];
    this.#slots.forEach((slot, place) => {
      const index = wanted.indexOf(this.#names[place]);
      if (index >= 0) wanted.splice(index, 1);
      slot.setAttribute("aria-pressed", index >= 0);
    });
    this.#onChange();
  }

  moveFocus(step) {
    const slots = this.#slots, place = slots.indexOf(document.activeElement);
    slots.at(place < 0 ? Math.min(step, 0) : (place + step) % slots.length)?.focus();
  }

  #toggle(slot) {
    if (slot && this.#most) this.#set(slot, !isChosen(slot));
  }

  #set(slot, isOn) {
    if (isOn && this.#most === 1) this.choose([]);
    slot.setAttribute("aria-pressed", isOn);
    this.#onChange(true);
  }

  #press(event) {
    const slot = event.target.closest(".slot");
    if (!slot || !this.#most || event.button !== 0) return;
    if (event.pointerType === "mouse") this.#startSweep(slot);
    else this.#touch = { slot, x: event.clientX, y: event.clientY };
    const lifted = new AbortController();
    const end = ({ type, clientY }) => {
      // The browser cancels a touch that scrolls, but a short page has nothing to scroll.
      if (this.#touch && type === "pointerup" && Math.abs(clientY - this.#touch.y) < 2 * SWEEP_FROM) this.#toggle(slot);
      this.#sweep = this.#touch = null;
      lifted.abort();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: lifted.signal });
  }

  #startSweep(slot) {
    this.#toggle(slot);
    [this.#sweep, this.#touch] = [isChosen(slot), null];
  }

  #drag(event) {
    const { slot: first, x, y } = this.#touch ?? {};
    if (first && Math.abs(event.clientX - x) > Math.max(SWEEP_FROM, Math.abs(event.clientY - y))) this.#startSweep(first);
    if (this.#sweep === null) return;
    // A touch stays aimed at the card where it began.
    const slot = document.elementFromPoint(event.clientX, event.clientY)?.closest(".slot");
    if (slot && isChosen(slot) !== this.#sweep) this.#set(slot, this.#sweep);
  }
}

const isChosen = (slot) => slot.getAttribute("aria-pressed") === "true";
