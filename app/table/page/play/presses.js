// A press is meant for what was on the screen before it.

import { recall } from "../memory.js";

/** As long as the slowest double click. */
const PAUSE_MS = 500;

/** The moment after a change, in which a press was most likely aimed at what has just gone. */
export class Pause {
  #timer;
  #onEnd;
  isOn = false;

  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  start() {
    const ms = recall("pause", PAUSE_MS);
    clearTimeout(this.#timer);
    this.isOn = ms > 0;
    if (ms) this.#timer = setTimeout(() => this.end(), ms);
  }

  end() {
    const wasOn = this.isOn;
    clearTimeout(this.#timer);
    this.isOn = false;
    if (wasOn) this.#onEnd();
  }
}

/** A control that was clicked would keep the focus, and take the Enter or the Space that is meant for the cards. */
export function giveFocusBack(element) {
  let isByPointer = false;
  const release = (selector) => () => isByPointer && document.activeElement.matches(selector) && document.activeElement.blur();
  element.addEventListener("pointerdown", () => (isByPointer = true), true);
  element.addEventListener("keydown", () => (isByPointer = false), true);
  element.addEventListener("click", release("button:not(.slot), summary, a"));
  element.addEventListener("change", release("input, select"));
}
