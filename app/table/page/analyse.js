// Setting up a position, and searching it. The address holds the position, so it is its own link.

import { Board } from "./board.js";
import { button, checkbox, fill, h, labelled, select } from "./dom.js";
import { findings } from "./findings.js";
import { t } from "./language.js";
import { Notice } from "./notice.js";
import { PositionForm } from "./position.js";
import { allGames, RulesForm } from "./rules.js";
import { ask, follow } from "./server.js";
import { sitDown } from "./tab.js";

const SECONDS = [1, 5, 30, 120, 600];
const USUAL_SECONDS = 5;
const TYPING_PAUSE_MS = 300;

const addressOf = (position) => `#analyse/${encodeURIComponent(JSON.stringify(position))}`;

export async function analyseView(link, signal) {
  const games = await allGames(), notice = new Notice();
  // The server reads a link as it does a pasted file, and so refuses a damaged one with the reason.
  const position = link && (await notice.watch(() => ask("paste", new Blob([fileOf(link)]), signal)));
  const desk = new Desk(games, position || { fields: {} }, notice, signal);
  await desk.lay(position?.fields ?? {});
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
  #rules;
  #about;
  #timer;
  /** The form's last request for its fields, and whether that went well. */
  #laying = new AbortController();
  #isLaid;
  /** What the form is to hold instead of its own values, once it is laid. */
  #given;
  /** Ends whatever was asked about the position before its last change. */
  #work = new AbortController();
  #form = new PositionForm(() => this.#changed());
  #open = checkbox(false, { name: "open", onchange: () => this.lay() });
  #seconds = select(SECONDS.map((each) => [each, t("{} s", each)]), USUAL_SECONDS, { name: "seconds", "aria-label": t("Time") });
  #stop = button(t("Stop"), () => this.#work.abort(), { hidden: true });
  #puzzle = button(t("Play against perfect defence"), () => this.#playPuzzle());
  #board = new Board();
  #picture = h(".picture");
  #progress = h("p.progress");
  #findings = h(".findings");

  constructor(games, position, notice, signal) {
    [this.#notice, this.#signal] = [notice, signal];
    this.#rules = new RulesForm(games, position, (isNewGame) => this.lay(isNewGame ? {} : undefined));
    this.#open.checked = "hands" in position.fields;
    signal.addEventListener("abort", () => this.#restart());
    const onsubmit = (event) => {
      event.preventDefault();
      this.#analyse();
    };
    const start = h("button.primary", t("Analyse"));
    const copy = button(t("Copy link"), () => this.#copyLink());
    const form = h(
      "form.sheet",
      { onsubmit },
      labelled(t("Game"), this.#rules.picker),
      this.#rules.element,
      this.#pasteBox(),
      labelled(t("Open hands"), this.#open, t("For a puzzle, with every hand face up.")),
      this.#form.element,
      h(".launch", notice.element, h(".buttons", start, this.#seconds, this.#stop, this.#puzzle, copy)),
    );
    this.element = h(".desk", form, h(".results", this.#picture, this.#progress, this.#findings));
  }

  get #request() {
    return { ...this.#rules.value, fields: this.#form.value };
  }

  #pasteBox() {
    const text = h("textarea", { rows: 3, "aria-label": t("Paste"), placeholder: "paiju analyse doudizhu --hand 3456778TJJQKKA22B --history 55" });
    const load = async () => {
      const { game, options, fields } = await ask("paste", new Blob([text.value]), this.#signal);
      location.hash = addressOf({ game, options, ...fields });
    };
    const help = h("small", t("A position file, or a paiju analyse or solve command."));
    return h("details.panel.paste", h("summary", t("Paste")), text, h(".buttons", button(t("Load"), () => this.#notice.watch(load)), help));
  }

  lay(values) {
    this.#laying.abort();
    const { signal } = (this.#laying = new AbortController());
    this.#given = values ?? this.#given;
    this.#restart();
    this.#clear();
    return (this.#isLaid = this.#notice.watch(async () => {
      const about = (this.#about = await ask("rules", this.#rules.value, signal));
      this.#form.lay(about, this.#open.checked ? about.open_fields : about.view_fields, this.#given ?? this.#form.allValues);
      this.#given = undefined;
      this.#puzzle.hidden = !this.#open.checked;
      if (this.element.isConnected || Object.keys(this.#form.value).length) this.#changed();
      return true;
    }));
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#work.abort();
    return (this.#work = new AbortController()).signal;
  }

  #clear() {
    for (const stale of [this.#findings, this.#progress]) fill(stale);
    this.#stop.hidden = true;
  }

  #changed() {
    if (this.#signal.aborted) return;
    const signal = this.#restart(), { game, options, fields } = this.#request;
    history.replaceState(null, "", addressOf({ game, options, ...fields }));
    this.#clear();
    this.#notice.say();
    this.#timer = setTimeout(() => this.#draw(signal), TYPING_PAUSE_MS);
  }

  /** A position that is half entered is no error yet, so what it lacks is said quietly. */
  async #draw(signal) {
    const hint = h("p.sheet.lacking", t("Click cards into the fields, or type them."));
    try {
      const { scene } = Object.keys(this.#form.value).length ? await ask("picture", this.#request, signal) : {};
      if (scene) this.#board.show(scene);
      fill(this.#picture, scene ? this.#board.element : scene === undefined && hint);
    } catch (error) {
      if (!signal.aborted) fill(this.#picture, fill(hint, t("Not a position yet: {}", t(error.message))));
    }
  }

  async #analyse() {
    // Enter in a rule option both changes the rules and comes here.
    if (!(await this.#isLaid) && !(await this.lay())) return;
    const signal = this.#restart(), request = { ...this.#request, seconds: Number(this.#seconds.value) };
    const work = this.#work;
    this.#notice.say();
    this.#draw(signal);
    this.#stop.hidden = false;
    fill(this.#progress, t("Searching…"));
    const isDone = await this.#notice.watch(async (arrived) => {
      let isFirst = true;
      for await (const report of follow("analysis", request, signal)) {
        arrived();
        this.#report(report, isFirst);
        if (report.is_final) return true;
        isFirst = false;
      }
    });
    if (work !== this.#work) return;
    this.#stop.hidden = true;
    if (!isDone) fill(this.#progress, signal.aborted && t("Stopped."));
  }

  #report(report, isFirst) {
    const work = t("{} nodes in {} s", report.nodes.toLocaleString("en"), report.seconds.toFixed(1));
    const isUnfolded = !isFirst && this.#findings.querySelector(".details").open;
    fill(this.#progress, report.is_final ? t("Finished.") : t("Searching…"), report.nodes > 0 && ` ${work}`);
    fill(this.#findings, findings(report, this.#about)).querySelector(".details").open ||= isUnfolded;
    // On a narrow screen the results lie below the form.
    if (isFirst && this.#progress.getBoundingClientRect().top > innerHeight) this.#progress.scrollIntoView();
  }

  #playPuzzle() {
    this.#notice.watch(async () => sitDown("side", await ask("puzzles", this.#request, this.#signal)));
  }

  async #copyLink() {
    const isCopied = await navigator.clipboard.writeText(location.href).then(() => true, () => false);
    this.#notice.say(isCopied ? t("The link is copied.") : t("The address of this page is the link."));
  }
}
