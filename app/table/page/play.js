// A game in progress. The server holds it, and this shows it and passes on the clicks.

import { Board } from "./board.js";
import { button, checkbox, fill, h, labelled, onKeys, select } from "./dom.js";
import { row, shownPlay } from "./faces.js";
import { capital, later, percent, signed, t } from "./language.js";
import { recall, remember } from "./memory.js";
import { Notice } from "./notice.js";
import { Notes, settlement, standing } from "./panels.js";
import { openReview } from "./review.js";
import { ask } from "./server.js";
import { held } from "./tab.js";

const PACES = [[0, later("at once")], [200, later("brisk")], [800, later("calm")]];
const USUAL_PACE = 200;
/** A full trick stays for this many beats before the next lead clears it. */
const LINGER = 5;
/** The longest that a bot or the solver takes, once it is compiled. */
const PATIENCE_MS = 6000;

export async function playView(key, signal) {
  const view = new Table(key, signal);
  if (await view.send("look")) return view.element;
  return h(".sheet.setup", view.notice.element, h(".buttons", h("a.button.primary", { href: "#new" }, t("New game"))));
}

/** The cards to lift for a hinted move: none, unless the first button would then make that move. */
function cardsFor([first, ...others], hinted) {
  const isOfFirst = hinted && first?.takes && !others.some(({ move }) => [hinted.move, hinted.play.word].includes(move));
  return isOfFirst ? hinted.play.cards : [];
}

class Table {
  #key;
  #signal;
  #table;
  #timer;
  #queue = Promise.resolve();
  #pending = 0;
  #board = new Board(() => this.#enableActions());
  #notes = new Notes();
  #offers = h(".offers");
  #actions = h(".actions");
  #standing = h("p.standing");
  #undo = button(t("Undo"), () => this.#act("undo"), { "aria-keyshortcuts": "U" });
  #save = button(t("Save record"), () => this.#saveRecord());
  #open = checkbox(false, { onchange: () => this.send("hands", { open_hands: this.#open.checked }) });
  notice = new Notice();

  constructor(key, signal) {
    const onchange = (event) => remember("pace", Number(event.target.value));
    const pace = select(PACES.map(([ms, label]) => [ms, t(label)]), recall("pace", USUAL_PACE), { name: "pace", onchange });
    const back = key === held("side") && held("game") && h("a.button", { href: `#play/${held("game")}` }, t("Back to your game"));
    const tools = h(
      ".panel.tools",
      this.#standing,
      h(".buttons", this.#undo, this.#save, h("a.button", { href: "#new" }, t("New game")), back),
      h(".buttons", labelled(t("Open hands"), this.#open), labelled(t("Pace"), pace)),
      h("small.keys", t("Keys: ← → and Space choose cards, Enter plays, P passes, H hints, U undoes, Esc clears.")),
    );
    [this.#key, this.#signal] = [key, signal];
    fill(this.#board.controls, this.notice.element, this.#offers, this.#actions);
    this.element = h(".with-side.table", this.#board.element, h("aside", tools, this.#notes.element));
    this.#listen();
  }

  #listen() {
    const hand = this.#board.hand, press = (selector) => () => this.element.querySelector(selector)?.click();
    const keys = {
      ArrowLeft: () => hand.moveFocus(-1),
      ArrowRight: () => hand.moveFocus(1),
      Enter: press(".actions .primary"),
      Escape: () => hand.choose([]),
      p: press(".actions [data-move=pass]"),
      h: press(".actions .hint"),
      u: () => this.#undo.click(),
    };
    onKeys(keys, this.#signal);
  }

  /** One request after another, so that the last answer is the table as it stands. Nothing if it was refused. */
  send(action, content) {
    const request = async () => {
      const started = performance.now();
      const answer = await this.notice.watch(() => ask(`tables/${this.#key}/${action}`, content, this.#signal), PATIENCE_MS);
      this.#pending -= 1;
      if (answer) this.#show(answer.table);
      // After a failed step, going on would only fail again.
      if (answer || action !== "step") this.#schedule(performance.now() - started);
      this.#enableActions();
      return answer;
    };
    clearTimeout(this.#timer);
    this.#pending += 1;
    this.#enableActions();
    return (this.#queue = this.#queue.then(request));
  }

  #schedule(spent) {
    if (!this.#table?.is_waiting || this.#pending || this.#signal.aborted) return;
    const beats = this.#table.scene.seats.every(({ play }) => play) ? LINGER : 1;
    this.#timer = setTimeout(() => this.send("step"), beats * recall("pace", USUAL_PACE) - spent);
  }

  #act(action, content) {
    this.notice.say();
    fill(this.#offers);
    return this.send(action, content);
  }

  #show(table) {
    const { scene, actions, result, series, note } = table, isNewNote = note && note !== this.#table?.note;
    // While the others move, cards can already be chosen.
    const most = result ? 0 : actions.length ? Math.max(...actions.map(({ takes }) => takes)) : Infinity;
    this.#table = table;
    this.#board.show(scene, table.players, most);
    this.#notes.show(scene);
    fill(this.#board.ending, result && settlement(scene, result, series?.totals));
    fill(this.#actions, result ? this.#afterwards(series) : this.#buttons(actions));
    fill(this.#standing, series ? standing(series) : t("A puzzle against perfect defence"));
    this.#undo.disabled = !table.can_undo;
    this.#save.hidden = !series;
    this.#open.checked = table.open_hands;
    if (isNewNote) this.notice.say(t(note));
  }

  #buttons(actions) {
    const asButton = ({ label, move, cards, takes }, place) =>
      button([capital(t(label)), row(cards)], () => this.#move(takes ? [move, ...this.#board.hand.chosen].join(" ") : move), {
        class: place === 0 && "primary",
        "data-move": move,
        "data-takes-cards": takes > 0,
      });
    return actions.length > 0 && [actions.map(asButton), button(t("Hint"), () => this.#hint(), { class: "hint" })];
  }

  #afterwards(series) {
    if (!series) return null;
    const review = async () => {
      const { record } = (await this.send("record")) ?? {};
      if (record) await this.notice.watch(() => openReview(new Blob([record]), this.#signal, this.#table.scene.order[0]));
    };
    // A double click on the last move must not skip the settlement.
    const next = ({ detail: clicks }) => clicks < 2 && this.#act("next");
    return [
      series.match?.is_over
        ? h("b.word", standing(series))
        : button(t("Next deal"), next, { class: "primary" }),
      button(t("Review this deal"), review),
    ];
  }

  #enableActions() {
    const hasChosen = this.#board.hand.chosen.length > 0, isBusy = this.#pending > 0;
    for (const each of this.#board.controls.querySelectorAll("button")) {
      each.disabled = isBusy || ("takesCards" in each.dataset && !hasChosen);
    }
    this.element.setAttribute("aria-busy", isBusy || Boolean(this.#table?.is_waiting));
  }

  async #move(move, isAsWritten = false) {
    const { readings } = (await this.#act("move", { move, as_written: isAsWritten })) ?? {};
    if (readings?.length === 0) this.#board.hand.choose([]);
    if (!readings?.length || this.#pending) return;
    this.notice.say(t("These cards can be read in several ways. Choose one."));
    fill(this.#offers, readings.map(({ label, move }) => button([capital(t(label)), h("b", move)], () => this.#move(move, true))));
  }

  async #hint() {
    const { hint } = (await this.#act("hint")) ?? {};
    // An undo may be on its way, and the hint would be for a position that is gone.
    if (!hint || this.#pending) return;
    const offer = ({ move, play, win_probability: chance, expected_score: score, exact }) => {
      const odds = exact ? (chance ? t("proved win") : t("proved loss")) : t("{} to win", percent(chance));
      const gain = hint.ranked_by === "expected_score" && h("small", t("score {}", signed(score, 1)));
      return button([shownPlay(play), h("b", odds), gain], () => this.#move(move, true));
    };
    if (hint.note) this.notice.say(t(hint.note));
    fill(this.#offers, hint.moves.map(offer));
    this.#board.hand.choose(cardsFor(this.#table.actions, hint.moves[0]));
  }

  async #saveRecord() {
    if (!this.#table.result && !this.#table.open_hands) {
      if (!confirm(t("A record shows every hand. Turn on open hands and save it?"))) return;
      await this.send("hands", { open_hands: true });
    }
    const { record } = (await this.send("record")) ?? {};
    if (!record) return;
    const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
    h("a", { href, download: `${this.#table.game}.json` }).click();
    URL.revokeObjectURL(href);
  }
}
