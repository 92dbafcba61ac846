// The line that says why something was refused, or that it takes a while.

import { fill, h } from "./dom.js";
import { withCards } from "./faces.js";
import { capital, t } from "./language.js";
import { Refusal } from "./server.js";

const PATIENCE_MS = 2500;

export class Notice {
  element = h("p.notice", { role: "status" });
  #reword;

  /** `reword` may put a refusal into the words of the form that it is about. */
  constructor(reword = (text) => text) {
    this.#reword = reword;
  }

  say(...parts) {
    fill(this.element, parts).classList.remove("refusal");
  }

  refuse({ message }) {
    this.say(withCards(capital(this.#reword(t(message)))));
    this.element.classList.add("refusal");
  }

  /** Run `work`, which is given a function to call once it has something to show. */
  async watch(work, patience = PATIENCE_MS) {
    const slow = h("span.slow", t("The first use of a game compiles it, which can take half a minute."));
    const timer = setTimeout(() => this.say(slow), patience);
    const arrived = () => {
      clearTimeout(timer);
      slow.remove();
    };
    try {
      return await work(arrived);
    } catch (error) {
      if (error instanceof Refusal) this.refuse(error);
      else if (error.name !== "AbortError") throw error;
    } finally {
      arrived();
    }
  }
}
