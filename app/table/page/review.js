// Stepping through a record, beside the verdicts on one seat's decisions.

import { Board } from "./board.js";
import { button, checkbox, fill, h, labelled, onKeys, select } from "./dom.js";
import { kindOf } from "./faces.js";
import { graph } from "./graph.js";
import { t } from "./language.js";
import { Notice } from "./notice.js";
import { Notes, settlement } from "./panels.js";
import { giveFocusBack } from "./play/presses.js";
import { PostMortem } from "./study/post_mortem.js";
import { Retry } from "./study/retry.js";
import { ask, follow } from "./server.js";
import { holdOnly, sitDown } from "./tab.js";
import { comparison, mistakeRow } from "./study/verdicts.js";

/** The last file that was opened, with the number of its game on show and how many it has. */
let opened;

/** Without a seat, it opens on that of whoever played, if the file says so. */
export async function openReview(file, signal, seat = "", number = 1) {
  const { key, games } = await ask(`reviews?game=${number}`, file, signal);
  opened = { key, file, number, games };
  holdOnly("review", key);
  sessionStorage.setItem("paiju.file", file.name ?? "");
  location.hash = `review/${key}/${seat}/0`;
}

function chooser(notice, signal) {
  const onchange = async ({ target }) => {
    if (target.files.length) await notice.watch(() => openReview(target.files[0], signal));
    target.value = "";
  };
  return labelled(t("Open a record"), h("input", { type: "file", onchange }));
}

/** For a log of several games. */
function gamePicker(notice, signal, seat) {
  const { file, number, games } = opened;
  const numbers = [...Array(games).keys()].map((place) => [place + 1, t("Game {}", place + 1)]);
  const onchange = ({ target }) => notice.watch(() => openReview(file, signal, seat(), Number(target.value)));
  return games > 1 && select(numbers, number, { name: "number", "aria-label": t("Game"), onchange });
}

export async function reviewView(address, signal) {
  const [key, seat, turn] = address.split("/"), notice = new Notice();
  const review = key && new Review(key, seat ? Number(seat) || 0 : undefined, notice, signal);
  if (review && (await review.open(Number(turn) || 0))) return review.element;
  const help = h("p", t("Open a record that the table or paiju record saved, a log of another program, or notes that show every hand."));
  return h(".sheet.setup", h("h1", t("Review")), help, chooser(notice, signal), notice.element);
}

class Review {
  #key;
  #seat;
  #notice;
  #signal;
  #turn = 0;
  #asked;
  #seen;
  #decisions = [];
  #judging = new AbortController();
  #board = new Board((isByHand) => this.#retry?.onChoice(isByHand));
  /** While the mistakes are being tried again. */
  #retry;
  #again = button(t("Try the mistakes again"), () => this.#tryAgain(), { class: "primary", disabled: true });
  #steps;
  #accuracy = h("b.accuracy");
  #notes = new Notes();
  #open = checkbox(false, { onchange: () => this.#go(this.#turn) });
  #seats = h("span");
  #place = h("b.place");
  #verdict = h(".verdict");
  #graph = h("div");
  #progress = h("p.progress");
  #mistakes = h(".mistakes");
  #postMortem;

  constructor(key, seat, notice, signal) {
    [this.#key, this.#seat, this.#notice, this.#signal] = [key, seat, notice, signal];
    signal.addEventListener("abort", () => this.#judging.abort());
    const keys = {
      Home: () => this.#go(0),
      ArrowLeft: () => this.#go(this.#seen?.stops.findLast((stop) => stop < this.#turn)),
      ArrowRight: () => this.#go(this.#seen?.stops.find((stop) => stop > this.#turn)),
      End: () => this.#go(this.#seen?.turns),
      m: () => this.#nextMistake(),
    };
    // A later turn would give the answer away.
    const unlessTrying = ([key, act]) => [key, () => this.#retry || act()];
    const step = (sign, label, key) => button(sign, keys[key], { "aria-label": label, title: label });
    this.#steps = h(
      ".actions",
      step("«", t("First"), "Home"),
      step("‹", t("Back"), "ArrowLeft"),
      this.#place,
      step("›", t("Forward"), "ArrowRight"),
      step("»", t("Last"), "End"),
    );
    const tools = h(
      ".panel.tools",
      h("p.standing", sessionStorage.getItem("paiju.file")),
      h(".buttons", opened?.key === key && gamePicker(notice, signal, () => this.#seat), this.#seats, labelled(t("Open hands"), this.#open)),
      h(".buttons", button(t("Next mistake"), keys.m), button(t("Play on from here"), () => this.#playOn())),
      h("small.keys", t("Keys: ← → step, Home and End jump, M goes to the next mistake.")),
    );
    const chart = h("section.panel", h("h2", t("Chance to win"), this.#accuracy), this.#graph, this.#progress, this.#again, this.#mistakes);
    this.#postMortem = new PostMortem(key, notice, signal, (turn) => {
      this.#open.checked = true;
      this.#bringUp(turn);
    });
    this.element = h(".with-side.review", this.#board.element, h("aside", chart, tools, this.#postMortem.element, this.#notes.element, h(".panel", chooser(notice, signal))));
    fill(this.#board.controls, notice.element, this.#verdict, this.#steps);
    const Enter = () => this.#retry?.element.querySelector(".primary")?.click();
    onKeys({ ...Object.fromEntries(Object.entries(keys).map(unlessTrying)), Enter }, signal);
    giveFocusBack(this.element);
  }

  /** Whether the review is still there. */
  async open(turn) {
    await this.#go(turn);
    if (!this.#seen) return false;
    const onchange = ({ target }) => {
      this.#seat = Number(target.value);
      this.#judge();
      this.#go(this.#turn);
    };
    const seats = this.#seen.scene.seats.map((_, seat) => [seat, t("Seat {}", seat)]);
    fill(this.#seats, select(seats, this.#seat, { name: "seat", "aria-label": t("Your seat"), onchange }));
    this.#judge();
    return true;
  }

  async #go(turn) {
    if (turn === undefined) return;
    const request = (this.#asked = { turn: (this.#turn = turn), seat: this.#seat, open_hands: this.#open.checked && !this.#retry });
    const seen = await this.#notice.watch(() => ask(`reviews/${this.#key}/look`, request, this.#signal));
    if (!seen || request !== this.#asked) return;
    const { scene, result, turns } = (this.#seen = seen);
    this.#seat = seen.seat;
    history.replaceState(null, "", `#review/${this.#key}/${this.#seat}/${turn}`);
    this.#board.show(scene, [], this.#retry ? Math.max(0, ...seen.actions.map(({ takes }) => takes)) : 0);
    this.#notes.show(scene);
    for (const list of [this.#mistakes.parentElement, this.#postMortem.element]) list.classList.add(kindOf(scene.unseen));
    fill(this.#board.ending, result && settlement(scene, result));
    fill(this.#place, `${turn} / ${turns}`);
    this.#drawVerdicts();
    return seen;
  }

  async #judge() {
    this.#judging.abort();
    const { signal } = (this.#judging = new AbortController());
    this.#decisions = [];
    this.#again.disabled = true;
    for (const stale of [this.#mistakes, this.#accuracy]) fill(stale);
    fill(this.#progress, t("Searching…"));
    const isDone = await this.#notice.watch(async (arrived) => {
      for await (const decision of follow(`reviews/${this.#key}/decisions`, { seat: this.#seat }, signal)) {
        arrived();
        this.#decisions.push(decision);
        if (decision.verdict) this.#list(decision);
        fill(this.#accuracy, t("Accuracy {}", decision.accuracy.toFixed(0)));
        fill(this.#progress, t("Judged {} of {} decisions…", this.#decisions.length, decision.of));
        this.#drawVerdicts();
      }
      return true;
    });
    if (signal.aborted) return;
    fill(this.#progress, isDone && t("Decisions: {}. Mistakes: {}.", this.#decisions.length, this.#mistakes.children.length));
    this.#again.disabled = !this.#ranked.length;
    // Only now, so that it takes no time from the judging.
    this.#postMortem.start();
  }

  /** The mistakes, the costliest first. */
  get #ranked() {
    return this.#decisions.filter(({ verdict }) => verdict).sort((one, other) => other.loss - one.loss);
  }

  async #bringUp(turn) {
    await this.#go(turn);
    // On a narrow screen the lists lie below the table.
    this.#board.hand.element.scrollIntoView({ block: "nearest" });
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  #list(mistake) {
    const row = button(mistakeRow(mistake), () => this.#bringUp(mistake.turn), { "data-turn": mistake.turn });
    this.#mistakes.insertBefore(row, this.#mistakes.children[this.#ranked.indexOf(mistake)] ?? null);
  }

  #tryAgain() {
    const leave = () => {
      this.#retry = undefined;
      this.element.classList.remove("trying");
      fill(this.#board.controls, this.#notice.element, this.#verdict, this.#steps);
      this.#go(this.#turn);
    };
    const attempt = async (request) => {
      for await (const answer of follow(`reviews/${this.#key}/attempt`, request, this.#signal)) return answer;
    };
    this.#retry = new Retry(this.#ranked, this.#board.hand, this.#notice, { go: (turn) => this.#go(turn), attempt, leave });
    this.element.classList.add("trying");
    fill(this.#board.controls, this.#notice.element, this.#retry.element);
    this.#retry.start();
    this.element.scrollIntoView();
  }

  #drawVerdicts() {
    const here = this.#decisions.find(({ turn }) => turn === this.#turn);
    fill(this.#graph, graph(this.#decisions, this.#seen.turns, this.#turn, (turn) => this.#go(turn)));
    fill(this.#verdict, here && comparison(here));
    this.#postMortem.at(this.#turn);
    for (const row of this.#mistakes.children) row.setAttribute("aria-current", Number(row.dataset.turn) === this.#turn);
  }

  #nextMistake() {
    const turns = this.#decisions.filter(({ verdict }) => verdict).map(({ turn }) => turn);
    this.#go(turns.find((turn) => turn > this.#turn) ?? turns[0]);
  }

  #playOn() {
    const request = { turn: this.#turn, seat: this.#seat };
    this.#notice.watch(async () => sitDown("side", await ask(`reviews/${this.#key}/play`, request, this.#signal)));
  }
}
