// The solver's hindsight on a finished game, apart from the verdicts on what a seat could see.

import { button, fill, h } from "../dom.js";
import { row, shownPlay, withCards } from "../faces.js";
import { t } from "../language.js";
import { follow } from "../server.js";
import { side } from "./verdicts.js";

export class PostMortem {
  #key;
  #notice;
  #signal;
  #show;
  #found;
  #turn;
  #isAsked = false;
  #findings = h(".conclusions");
  #here = h("p.here");
  #slips = h(".slips");
  #status = h("p.lacking", t("It follows when the decisions are judged."));
  #further = button(t("Solve further back"), () => this.#solve(this.#found.effort + 1), { hidden: true });

  /** `show` goes to a turn, with the hands face up. */
  constructor(key, notice, signal, show) {
    [this.#key, this.#notice, this.#signal, this.#show] = [key, notice, signal, show];
    const about = h("small", t("With all cards face up, which no player could see."));
    this.element = h("section.panel.post-mortem", h("h2", t("Post-mortem")), about, this.#findings, this.#here, this.#slips, this.#status, this.#further);
  }

  /** It is the same for every seat, so only the first call counts. */
  start() {
    if (!this.#isAsked) this.#solve(0);
    this.#isAsked = true;
  }

  async #solve(effort) {
    this.#further.disabled = true;
    fill(this.#status, t("Searching…"));
    try {
      for await (const found of follow(`reviews/${this.#key}/post-mortem`, { effort }, this.#signal)) this.#draw(found);
    } catch (error) {
      // Not under the notice's own watch, which would clear what it says of the table meanwhile.
      await this.#notice.watch(() => Promise.reject(error));
    }
    fill(this.#status);
    this.#further.disabled = false;
  }

  #draw(found) {
    this.#found = found;
    this.#further.hidden = !found.can_go_further;
    fill(this.#findings, found.findings.map((text) => h("p", withCards(t(text)))));
    fill(this.#slips, found.moves.filter((move) => move.gives_up).map((move) => this.#slip(move)));
    this.at(this.#turn);
  }

  #slip(move) {
    const content = [
      h("b", t("Seat {}", move.seat)),
      move.turn === this.#found.thrown_away && h("span.tag.blunder", t("Threw the game away")),
      h("small.turn", t("Turn {}", move.turn)),
      h("span.own-cards", row(move.held)),
      side(t("Played"), shownPlay(move.play), h("b", t(move.after))),
      side(move.better_play ? t("Instead") : t("Before"), move.better_play && shownPlay(move.better_play), h("b", t(move.before))),
    ];
    return button(content, () => this.#show(move.turn), { "data-turn": move.turn });
  }

  /** Follows the turn that is on the table. */
  at(turn) {
    this.#turn = turn;
    const move = this.#found?.moves.find((each) => each.turn === turn);
    fill(this.#here, move && t("At turn {}, perfect play gives seat {}: {}.", turn, move.seat, t(move.before)));
    for (const slip of this.#slips.children) slip.setAttribute("aria-current", Number(slip.dataset.turn) === turn);
  }
}
