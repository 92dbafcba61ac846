// A game in progress. The server holds it, and this shows it and passes on the clicks.

import { Board } from "./board.js";
import { button, checkbox, fill, h, labelled, onKeys, select } from "./dom.js";
import { row } from "./faces.js";
import { capital, later, t } from "./language.js";
import { recall, remember } from "./memory.js";
import { Notice } from "./notice.js";
import { Notes, settlement, shownFact, standing } from "./panels.js";
import * as offers from "./play/offers.js";
import { giveFocusBack, Pause } from "./play/presses.js";
import { openReview } from "./review.js";
import { allGames, withLabels } from "./rules.js";
import { ask } from "./server.js";
import { held } from "./tab.js";

const PACES = [[0, later("at once")], [200, later("brisk")], [800, later("calm")]];
const USUAL_PACE = 200;
/** A full trick stays for this many beats before the next lead clears it. */
const LINGER = 5;
/** The longest that a bot or the solver takes, once it is compiled. */
const PATIENCE_MS = 6000;

export async function playView(key, signal) {
  const view = new Table(key, await allGames(), signal);
  if (await view.send("look")) return view.element;
  return h(".sheet.setup", view.notice.element, h(".buttons", h("a.button.primary", { href: "#new" }, t("New game"))));
}

class Table {
  #key;
  #signal;
  #table;
  #timer;
  #queue = Promise.resolve();
  #pending = 0;
  /** How many of those may change the game. */
  #changes = 0;
  /** After a press of the person's, and after new buttons have come. */
  #afterPress = new Pause(() => this.#enableActions());
  #afterChange = new Pause(() => this.#enableActions());
  /** The chosen cards that the readings or the lesson on show are about. */
  #askedAbout = null;
  #board = new Board((isByHand) => this.#onChoice(isByHand));
  #guide = h(".guide", { role: "status" });
  #notes = new Notes();
  #offers = h(".offers");
  #actions = h(".actions");
  #standing = h("p.standing");
  #undo = button(t("Undo"), () => this.#change("undo"), { "aria-keyshortcuts": "U" });
  #save = button(t("Save record"), () => this.#saveRecord());
  #open = checkbox(false, { onchange: () => this.send("hands", { open_hands: this.#open.checked }) });
  #teaching = checkbox(false, { onchange: () => this.send("teaching", { teaching: this.#teaching.checked }) });
  #warning = h("p.warning");

  constructor(key, games, signal) {
    this.notice = new Notice((text) => withLabels(text, games.find(({ name }) => name === this.#table?.game)));
    const onchange = (event) => remember("pace", Number(event.target.value));
    const pace = select(PACES.map(([ms, label]) => [ms, t(label)]), recall("pace", USUAL_PACE), { name: "pace", onchange });
    const back = key === held("side") && held("game") && h("a.button", { href: `#play/${held("game")}` }, t("Back to your game"));
    const tools = h(
      ".panel.tools",
      this.#standing,
      h(".buttons", this.#undo, this.#save, h("a.button", { href: "#new" }, t("New game")), back),
      h(".buttons", labelled(t("Open hands"), this.#open), labelled(t("Teaching game"), this.#teaching), labelled(t("Pace"), pace)),
      this.#warning,
      h("small.keys", t("Keys: ← → and Space choose cards, Enter plays, P passes, H hints, U undoes, Esc clears.")),
    );
    [this.#key, this.#signal] = [key, signal];
    fill(this.#board.controls, this.notice.element, this.#offers, this.#guide, this.#actions);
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
    giveFocusBack(this.element);
    // The cards may have come to lie where the button was.
    hand.element.addEventListener("pointerdown", (event) => this.#afterPress.isOn && event.stopPropagation(), true);
    // Another tab may have played meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || this.send("look"), { signal: this.#signal });
  }

  /** One request after another, so that the last answer is the table as it stands. Nothing if it was refused. */
  send(action, content) {
    const request = async () => {
      const started = performance.now();
      const answer = await this.notice.watch(() => ask(`tables/${this.#key}/${action}`, content, this.#signal), PATIENCE_MS);
      this.#pending -= 1;
      if (answer) this.#show(answer.table);
      if (answer?.is_stale) this.notice.say(t("The game has gone on in another tab, so nothing was done. This is how it stands."));
      // After a failed step, going on would only fail again.
      if (answer || action !== "step") this.#schedule(performance.now() - started);
      this.#enableActions();
      return answer?.is_stale ? undefined : answer;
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

  /** It names the version on show, so it does nothing to a game that has gone on. */
  #act(action, content) {
    this.notice.say();
    this.#withdrawOffers();
    return this.send(action, { ...content, version: this.#table.version });
  }

  async #change(action, content) {
    this.#changes += 1;
    const answer = await this.#act(action, content);
    this.#changes -= 1;
    // After a refusal the buttons are the same, and may be pressed again at once.
    if (answer) this.#afterPress.start();
    this.#enableActions();
    return answer;
  }

  #withdrawOffers() {
    const { result, series, actions } = this.#table;
    if (this.#offers.querySelector(".lesson")) this.#layButtons(result ? this.#afterwards(series) : this.#buttons(actions));
    if (this.#askedAbout !== null) this.notice.say();
    this.#askedAbout = null;
    fill(this.#offers);
  }

  #layButtons(buttons) {
    fill(this.#actions, buttons);
    if (buttons) this.#afterChange.start();
  }

  #onChoice(isByHand) {
    if (!this.#table) return;
    if (this.#askedAbout !== null && this.#askedAbout !== `${this.#board.hand.chosen}`) this.#withdrawOffers();
    // Who chooses a card has seen the table as it is.
    if (isByHand) for (const pause of [this.#afterPress, this.#afterChange]) pause.end();
    this.#enableActions();
  }

  #show(table) {
    const { scene, actions, result, series, note, guide } = table, before = this.#table;
    const turnOf = (each) => JSON.stringify([each?.version, each?.actions, each?.result]);
    // While the others move, cards can already be chosen.
    const most = result ? 0 : actions.length ? Math.max(...actions.map(({ takes }) => takes)) : Infinity;
    this.#table = table;
    if (turnOf(table) !== turnOf(before)) {
      this.#withdrawOffers();
      this.#layButtons(result ? this.#afterwards(series) : this.#buttons(actions));
    }
    this.#board.show(scene, table.players, most, { labels: guide.labels, totals: series?.deal > 1 ? series.totals : [] });
    this.#notes.show(scene);
    fill(this.#board.ending, result && settlement(scene, result, series?.totals));
    fill(this.#standing, series ? standing(series) : t("A puzzle against perfect defence"));
    fill(this.#warning, t(table.warning));
    this.#save.hidden = this.#teaching.parentElement.hidden = !series;
    [this.#open.checked, this.#teaching.checked] = [table.open_hands, table.teaching];
    if (note && note !== before?.note) this.notice.say(t(note));
    // The press that opened the table may have a second.
    if (!before) this.#afterPress.start();
    if (result && !before?.result) this.#actions.scrollIntoView({ block: "nearest" });
  }

  #buttons(actions) {
    const asButton = ({ label, move, cards, takes, needs, leaves_cards: leavesCards }, place) =>
      button(
        [capital(t(label)), row(cards), needs > 1 && h("small.needed", { "data-needs": needs })],
        () => this.#move(takes ? [move, ...this.#board.hand.chosen].join(" ") : move),
        { class: place === 0 && "primary", "data-move": move, "data-takes-cards": takes > 0, "data-leaves-cards": leavesCards },
      );
    return actions.length > 0 && [actions.map(asButton), button(t("Hint"), () => this.#hint(), { class: "hint" })];
  }

  #afterwards(series) {
    if (!series) return null;
    const review = async () => {
      const { record } = (await this.send("record")) ?? {};
      if (record) await this.notice.watch(() => openReview(new Blob([record]), this.#signal, this.#table.scene.order[0]));
    };
    return [
      series.match?.is_over
        ? h("b.word", standing(series))
        : button(t("Next deal"), () => this.#change("next"), { class: "primary" }),
      button(t("Review this deal"), review),
    ];
  }

  #enableActions() {
    const { chosen } = this.#board.hand, isChanging = this.#changes > 0 || this.#afterPress.isOn;
    const isBusy = this.#pending > 0 || isChanging || this.#afterChange.isOn;
    for (const each of this.#board.controls.querySelectorAll("button")) {
      each.disabled = isBusy || (chosen.length ? "leavesCards" : "takesCards") in each.dataset;
    }
    for (const count of this.#actions.querySelectorAll(".needed")) fill(count, `${chosen.length} / ${count.dataset.needs}`);
    this.#undo.disabled = isChanging || !this.#table?.can_undo;
    this.element.setAttribute("aria-busy", isBusy || Boolean(this.#table?.is_waiting));
    this.#drawGuide(chosen);
  }

  #drawGuide(chosen) {
    const { notes = [], if_chosen: ifChosen = {} } = this.#table?.guide ?? {};
    const facts = [...notes, ...((chosen.length === 1 && ifChosen[chosen[0]]) || [])], text = JSON.stringify(facts);
    // A screen reader would say it again at each drawing.
    if (this.#guide.dataset.facts !== text) fill(this.#guide, facts.map(shownFact)).dataset.facts = text;
  }

  async #move(move, how = {}) {
    const { readings, lesson } = (await this.#change("move", { move, as_written: false, ...how })) ?? {};
    if (lesson) return this.#teach(lesson);
    if (readings?.length === 0) this.#board.hand.choose([]);
    if (!readings?.length) return;
    this.notice.say(t("These cards can be read in several ways. Choose one."));
    this.#offer(offers.readings(readings, (reading) => this.#move(reading, { as_written: true })));
  }

  #offer(elements) {
    this.#askedAbout = `${this.#board.hand.chosen}`;
    fill(this.#offers, elements);
    this.#enableActions();
  }

  /** The move has not been made, so taking it back gives nothing away. */
  #teach(lesson) {
    const takeBack = () => {
      this.#withdrawOffers();
      this.#afterPress.start();
      this.#board.hand.choose([]);
    };
    const insist = () => this.#move(lesson.made.move, { as_written: true, insists: true });
    this.#layButtons([button(t("Take it back"), takeBack, { class: "primary" }), button(t("Play it anyway"), insist)]);
    this.#offer(offers.lesson(lesson));
  }

  async #hint() {
    const { hint } = (await this.#act("hint")) ?? {};
    // An undo may be on its way, and the hint would be for a position that is gone.
    if (!hint || this.#changes) return;
    if (hint.note) this.notice.say(t(hint.note));
    fill(this.#offers, offers.hints(hint, (move) => this.#move(move, { as_written: true, insists: true })));
    this.#afterChange.start();
    this.#board.hand.choose(offers.cardsFor(this.#table.actions, hint.moves[0]));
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
