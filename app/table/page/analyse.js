// Setting up a position, and searching it. The address holds the position, so it is its own link.

import { Board } from "./board.js";
import { button, checkbox, fill, h, labelled, select } from "./dom.js";
import { withCards } from "./faces.js";
import { Findings } from "./findings.js";
import { t } from "./language.js";
import { Notice } from "./notice.js";
import { PositionForm } from "./position.js";
import { allGames, RulesForm } from "./rules.js";
import { ask, follow, Refusal } from "./server.js";
import { sitDown } from "./tab.js";
import { inFormWords } from "./study/wording.js";

const SECONDS = [1, 5, 30, 120, 600];
const USUAL_SECONDS = 5;
const DRAWING_PAUSE_MS = 300;
const BLANK = { fields: {}, asked: {}, open: false };

/** The desk as it was left, with its address and its last report, for when the tab or the language comes back. */
let left;
/** By game, what the form held when another was chosen. */
const drafts = new Map();

export const addressOf = ({ game, options, fields, asked }) =>
  `#analyse/${encodeURIComponent(JSON.stringify({ game, options, ...fields, ...asked }))}`;

export async function analyseView(link, signal) {
  const games = await allGames(), notice = new Notice();
  const isLeft = left && (!link || left.address === `#analyse/${link}`);
  // The server reads a link as it does a pasted file, and so refuses a damaged one with the reason.
  const start = isLeft ? left : link && (await notice.watch(() => ask("paste", new Blob([fileOf(link)]), signal)));
  const desk = new Desk(games, start || BLANK, notice, signal);
  await desk.open(start || BLANK);
  return desk.element;
}

function fileOf(link) {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

class Desk {
  #notice;
  #signal;
  #games;
  #rules;
  #about;
  #timer;
  /** The form's last request for its fields, and whether that went well. */
  #laying = new AbortController();
  #isLaid;
  /** What the form is to hold instead of its own values, once it is laid. */
  #given;
  /** The game that the form was last laid for. */
  #game;
  /** Ends whatever was asked about the position before its last change. */
  #work = new AbortController();
  #form = new PositionForm((content) => this.#askForm(content), () => this.#changed());
  #open = checkbox(false, { name: "open", onchange: () => this.#lay() });
  #play = h("input", { name: "play", autocomplete: "off", autocapitalize: "off", oninput: () => this.#changed() });
  #objective;
  #seconds;
  #stop = button(t("Stop"), () => this.#work.abort(), { hidden: true });
  #puzzle = button(t("Play against perfect defence"), () => this.#playPuzzle());
  #board = new Board();
  #picture = h(".picture");
  #progress = h("p.progress");
  #findings = new Findings();
  #results = h(".results", this.#progress, this.#findings.moves, this.#picture, this.#findings.details);

  constructor(games, start, notice, signal) {
    const { play = "", objective = "", seconds = USUAL_SECONDS } = start.asked;
    const times = [...new Set([...SECONDS, seconds])].sort((one, other) => one - other);
    const objectives = [["", t("as usual in this game")], ["win", t("the chance to win")], ["score", t("the expected score")]];
    [this.#games, this.#notice, this.#signal] = [games, notice, signal];
    this.#rules = new RulesForm(games, start, () => this.#lay());
    this.#seconds = select(times.map((each) => [each, t("{} s", each)]), seconds, { name: "seconds", "aria-label": t("Time") });
    this.#objective = select(objectives, objective, { name: "objective", onchange: () => this.#changed() });
    [this.#open.checked, this.#play.value] = [start.open, play];
    signal.addEventListener("abort", () => {
      this.#laying.abort();
      this.#restart();
      if (left) left.asked = { ...left.asked, seconds: Number(this.#seconds.value) };
    });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#analyse();
    };
    const copy = button(t("Copy link"), () => this.#copyLink());
    const form = h(
      "form.sheet",
      { onsubmit },
      labelled(t("Game"), this.#rules.picker),
      this.#rules.element,
      this.#pasteBox(),
      labelled(t("Open hands"), this.#open, t("For a puzzle, with every hand face up.")),
      this.#form.element,
      h(
        ".fields",
        labelled(t("A move to ask about"), this.#play, t("A move of yours: say whether it is legal and why not, and rate it.")),
        labelled(t("Rank by"), this.#objective),
      ),
      h(".launch", notice.element, h(".buttons", h("button.primary", t("Analyse")), this.#seconds, this.#stop, this.#puzzle, copy)),
    );
    this.element = h(".desk", form, this.#results);
  }

  async open({ fields, report, notes = [] }) {
    if (!(await this.#lay(fields))) return;
    if (notes.length) this.#notice.say(notes.map((note) => t(note)));
    if (!report) return;
    this.#report(report);
    if (!report.is_final) fill(this.#progress, t("Stopped."));
  }

  get #position() {
    return { ...this.#rules.value, fields: this.#form.value };
  }

  get #asked() {
    return { play: this.#play.value.trim() || undefined, objective: this.#objective.value || undefined };
  }

  #worded(message) {
    const fields = this.#about ? [...this.#about.view_fields, ...this.#about.open_fields] : [];
    return inFormWords(t(message), fields.map(({ name }) => name), this.#rules.spec);
  }

  #watch(work) {
    return this.#notice.watch((arrived) =>
      work(arrived).catch((error) => {
        throw error instanceof Refusal ? new Refusal(this.#worded(error.message)) : error;
      }),
    );
  }

  #askForm(content) {
    return this.#watch(() => ask("form", { ...this.#rules.value, open: this.#open.checked, ...content }, this.#laying.signal));
  }

  #pasteBox() {
    const text = h("textarea", { rows: 3, "aria-label": t("Paste"), placeholder: "paiju analyse doudizhu --hand 3456778TJJQKKA22B --history 55" });
    const load = async () => {
      const pasted = await ask("paste", new Blob([text.value]), this.#signal);
      const desk = new Desk(this.#games, pasted, new Notice(), this.#signal);
      this.#laying.abort();
      this.#restart();
      // As a step of its own, so that the browser's Back returns to the position before.
      history.pushState(null, "", addressOf(pasted));
      this.element.replaceWith(desk.element);
      await desk.open(pasted);
    };
    const help = h("small", t("A position file, or a paiju analyse or solve command."));
    return h("details.panel.paste", h("summary", t("Paste")), text, h(".buttons", button(t("Load"), () => this.#notice.watch(load)), help));
  }

  #lay(values) {
    this.#laying.abort();
    const { signal } = (this.#laying = new AbortController());
    this.#given = values ?? this.#given;
    this.#restart();
    this.#clear();
    return (this.#isLaid = this.#watch(async () => {
      const rules = this.#rules.value, about = await ask("rules", rules, signal);
      const held = this.#given ?? (rules.game === this.#game ? this.#form.allValues : this.#draftFor(rules.game, about));
      [this.#about, this.#game, this.#given] = [about, rules.game, undefined];
      this.#puzzle.hidden = !this.#open.checked;
      await this.#form.lay(about, this.#open.checked ? about.open_fields : about.view_fields, held);
      signal.throwIfAborted();
      if (this.element.isConnected || Object.keys(this.#form.value).length) this.#changed();
      else this.#draw(this.#work.signal);
      return true;
    }));
  }

  /** A position goes along to a game that has its cards. Otherwise it waits for its own game to come back. */
  #draftFor(game, { palette }) {
    const { allValues, cards } = this.#form, fits = cards.length > 0 && cards.every((card) => palette.includes(card));
    drafts.set(this.#game, allValues);
    return fits ? allValues : (drafts.get(game) ?? {});
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#work.abort();
    return (this.#work = new AbortController()).signal;
  }

  #clear() {
    fill(this.#progress);
    this.#findings.clear();
    this.#stop.hidden = true;
  }

  #changed() {
    if (this.#signal.aborted || this.#laying.signal.aborted) return;
    const signal = this.#restart(), asked = this.#asked, address = addressOf({ ...this.#position, asked });
    left = { ...this.#rules.value, fields: this.#form.allValues, open: this.#open.checked, asked, address };
    history.replaceState(null, "", address);
    this.#clear();
    this.#notice.say();
    this.#timer = setTimeout(() => this.#draw(signal), DRAWING_PAUSE_MS);
  }

  /** A position that is half entered is no error yet, so what it lacks is said quietly. */
  async #draw(signal) {
    const hint = h("p.sheet.lacking", t("Click cards into the fields, or type them."));
    try {
      const { scene } = Object.keys(this.#form.value).length ? await ask("picture", this.#position, signal) : {};
      if (scene) this.#board.show(scene);
      fill(this.#picture, scene ? this.#board.element : scene === undefined && hint);
    } catch (error) {
      if (!signal.aborted) fill(this.#picture, fill(hint, withCards(t("Not a position yet: {}", this.#worded(error.message)))));
    }
  }

  /** Enter in a rule option both changes the rules and submits the form. */
  async #isReady() {
    if (!(await this.#isLaid) && !(await this.#lay())) return false;
    await this.#form.settled();
    return true;
  }

  async #analyse() {
    if (!(await this.#isReady())) return;
    const signal = this.#restart(), request = { ...this.#position, ...this.#asked, seconds: Number(this.#seconds.value) };
    const work = this.#work;
    this.#notice.say();
    this.#draw(signal);
    this.#stop.hidden = false;
    fill(this.#progress, t("Searching…"));
    const isDone = await this.#watch(async (arrived) => {
      let isFirst = true;
      for await (const report of follow("analysis", request, signal)) {
        arrived();
        this.#report(report);
        if (isFirst) this.#showResults();
        if (report.is_final) return true;
        isFirst = false;
      }
    });
    if (work !== this.#work) return;
    this.#stop.hidden = true;
    if (!isDone) fill(this.#progress, signal.aborted && t("Stopped."));
  }

  #report(report) {
    const work = t("{} nodes in {} s", report.nodes.toLocaleString("en"), report.seconds.toFixed(1));
    fill(this.#progress, report.is_final ? t("Finished.") : t("Searching…"), report.nodes > 0 && ` ${work}`);
    this.#findings.show(report, this.#about);
    if (left) left.report = report;
  }

  /** On a narrow screen they lie below the form. */
  #showResults() {
    this.#results.scrollTop = 0;
    if (this.#results.getBoundingClientRect().top > innerHeight / 2) this.#results.scrollIntoView();
  }

  async #playPuzzle() {
    if (await this.#isReady()) this.#watch(async () => sitDown("side", await ask("puzzles", this.#position, this.#signal)));
  }

  async #copyLink() {
    const isCopied = await navigator.clipboard.writeText(location.href).then(() => true, () => false);
    this.#notice.say(isCopied ? t("The link is copied.") : t("The address of this page is the link."));
  }
}
