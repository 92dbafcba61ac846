// Trying the mistakes of a review again, one by one. The answer shows only once it is found or asked for.

import { button, fill, h } from "../dom.js";
import { row, shownPlay } from "../faces.js";
import { capital, later, t } from "../language.js";
import { Pause } from "../play/presses.js";
import { comparison } from "./verdicts.js";

const OUTCOMES = {
  best: later("That is the best move."),
  right: later("That is good too."),
  same: later("That is the move of the game. Try another."),
  wrong: later("There is a better move. Try again."),
};

export class Retry {
  #mistakes;
  #hand;
  #notice;
  #review;
  #place = -1;
  #tries = 0;
  #foundAtOnce = 0;
  #isBusy = false;
  #pause = new Pause(() => this.#enable());
  #said = h(".verdict", { role: "status" });
  #actions = h(".actions");
  element = h(".retry", this.#said, this.#actions);

  /** `review` can `go` to a turn, judge an `attempt`, and `leave` this. */
  constructor(mistakes, hand, notice, review) {
    [this.#mistakes, this.#hand, this.#notice, this.#review] = [mistakes, hand, notice, review];
  }

  start() {
    return this.#next();
  }

  onChoice(isByHand) {
    if (isByHand) this.#pause.end();
    this.#enable();
  }

  #enable() {
    for (const each of this.#actions.querySelectorAll("button")) {
      each.disabled = this.#isBusy || this.#pause.isOn || ("takesCards" in each.dataset && !this.#hand.chosen.length);
    }
  }

  get #mistake() {
    return this.#mistakes[this.#place];
  }

  #offer(...buttons) {
    fill(this.#actions, buttons, button(t("Back to the review"), this.#review.leave, { class: "hint" }));
    this.#pause.start();
    this.#enable();
  }

  async #while(work) {
    this.#isBusy = true;
    this.#notice.say();
    this.#enable();
    const answer = await work();
    this.#isBusy = false;
    this.#enable();
    return answer;
  }

  async #next() {
    [this.#place, this.#tries] = [this.#place + 1, 0];
    this.#hand.choose([]);
    const seen = await this.#while(() => this.#review.go(this.#mistake.turn));
    const count = t("Mistake {} of {}. Find a better move than", this.#place + 1, this.#mistakes.length);
    fill(this.#said, h("span", count), shownPlay(this.#mistake.play));
    this.#ask(seen?.actions ?? []);
  }

  #ask(actions) {
    const asButton = ({ label, move, cards, takes }, place) =>
      button([capital(t(label)), row(cards)], () => this.#try(takes ? [move, ...this.#hand.chosen].join(" ") : move, false, actions), {
        class: place === 0 && "primary",
        "data-move": move,
        "data-takes-cards": takes > 0,
      });
    this.#offer(actions.map(asButton), button(t("Show the answer"), () => this.#reveal(), { class: "hint" }));
  }

  async #try(move, isAsWritten, actions) {
    const request = { turn: this.#mistake.turn, move, as_written: isAsWritten };
    const { readings, outcome, play } = (await this.#while(() => this.#notice.watch(() => this.#review.attempt(request)))) ?? {};
    if (readings) {
      fill(this.#said, t("These cards can be read in several ways. Choose one."));
      this.#offer(readings.map((each) => button(shownPlay(each.play), () => this.#try(each.move, true, actions))));
    }
    if (!outcome) return;
    const said = h(`span.side.outcome.${outcome}`, shownPlay(play), h("b", t(OUTCOMES[outcome])));
    this.#tries += 1;
    this.#hand.choose([]);
    if (outcome === "best" || outcome === "right") {
      this.#foundAtOnce += this.#tries === 1;
      this.#reveal(said);
    } else {
      fill(this.#said, said);
      this.#ask(actions);
    }
  }

  #reveal(said) {
    const isLast = this.#place === this.#mistakes.length - 1;
    const tally = isLast && h("b.tally", t("You found {} of {} at the first try.", this.#foundAtOnce, this.#mistakes.length));
    fill(this.#said, said, comparison(this.#mistake), tally);
    this.#offer(!isLast && button(t("Next mistake"), () => this.#next(), { class: "primary" }));
  }
}
