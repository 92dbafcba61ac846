// An analysis: the ranked moves, the others' likely cards, and the game's own facts.

import { fill, h } from "./dom.js";
import { face, kindOf, shownPlay, withCards } from "./faces.js";
import { capital, isChinese, percent, signed, t, term } from "./language.js";
import { drawnPieces, reasonList } from "./study/pieces.js";

/** Below this, the chance of a further copy is not worth a line. */
const FAINT = 0.05;
const LISTED_DISCARDS = 4;

/** Its boxes stay from one report to the next, so that none loses its place or folds up during a search. */
export class Findings {
  #ruling = h("div");
  #table = h(".scroll");
  #line = h("div");
  #ranking = h("section.panel", h("h2", t("Moves")), this.#ruling, this.#table, this.#line);
  #panels = h("div.panels");
  #facts = h("div");
  #about = h("details.panel.details", h("summary", t("About the position")), this.#facts);
  moves = h("div", { hidden: true }, this.#ranking);
  details = h("div", { hidden: true }, this.#panels, this.#about);

  clear() {
    for (const stale of [this.#ruling, this.#table, this.#line, this.#panels, this.#facts]) fill(stale);
    this.moves.hidden = this.details.hidden = true;
  }

  show(report, { palette, glossary }) {
    const isRated = report.moves.some(({ play }) => play);
    const inWords = (name) => (isChinese() && glossary[name]) || term(name);
    const drawn = (text) => Object.hasOwn(report.drawn, text) && drawnPieces(report.drawn[text]);
    const named = (name) => (palette.includes(name) ? face(name) : drawn(name) || inWords(name));
    this.moves.className = this.details.className = `findings ${kindOf(palette)}`;
    [this.moves.hidden, this.details.hidden] = [!isRated, false];
    fill(this.#ruling, report.play?.legal === false && h("p.notice.refusal", withCards(t("Your move is not legal: {}", t(report.play.message)))));
    fill(this.#table, isRated && moves(report));
    fill(this.#line, isRated && line(report));
    fill(
      this.#panels,
      report.outlook.by_discard && h("section.panel.details", h("h2", t("Legal wins")), outlook(report.outlook, named)),
      report.likely.length > 0 && h("section.panel", h("h2", t("Likely cards")), report.likely.map(likely(report, named, palette))),
    );
    fill(this.#facts, facts(report.position, named));
    this.#about.open ||= !isRated;
  }
}

/** The discards that are nearest to a legal win, with a row for each of their targets. */
function outlook({ by_discard: discards, complete }, named) {
  const row = ({ discard = null, lack }) => ({ name, chinese, lacks, live, fan = null, self_drawn_only }) =>
    ({ discard, lack, target: isChinese() ? chinese : name, lacks, live, fan, self_drawn_only });
  const rows = discards.slice(0, LISTED_DISCARDS).flatMap((each) => each.targets.map(row(each)));
  const verdict = complete?.legal ? t("The hand is a win.") : t("The hand is complete, but no legal win.");
  return [complete && h("p", verdict), shown(rows, named)];
}

function bar({ win_probability: chance, win_probability_ci: interval, exact }) {
  const [low, high] = interval ?? [chance, chance];
  const range = exact ? t("proved") : interval && `${percent(low)}–${percent(high)}`;
  return [h(".bar", { "--chance": chance, "--low": low, "--high": high }), h("b", percent(chance)), h("small", range)];
}

function moves({ moves, points, play: asked }) {
  const events = [...new Set(moves.flatMap(({ chances }) => Object.keys(chances)))];
  const titles = [t("Move"), t("Chance to win"), t("Score"), ...(points ? [t(points)] : []), ...events.map((name) => term(name))];
  const cells = (move) => [
    h("td", shownPlay(move.play), move.move === asked?.move && h("span.tag", t("your move"))),
    h("td", h(".odds", bar(move))),
    h("td", signed(move.expected_score, 2)),
    points && h("td", move.expected_points?.toFixed(0) ?? ""),
    events.map((name) => h("td", name in move.chances && percent(move.chances[name]))),
  ];
  const why = ({ reasons }) => reasons.length > 0 && h("tr.why", h("td", { colspan: titles.length }, reasonList(reasons)));
  const rows = moves.map((move) => [h("tr", { "data-move": move.move }, cells(move)), why(move)]);
  return h("table.moves", h("thead", h("tr", titles.map((title) => h("th", capital(title))))), h("tbody", rows));
}

function line({ steps = [] }) {
  const step = ({ seat, play, pieces, text }) =>
    h("span.step", h("small", t("Seat {}", seat)), play ? shownPlay(play) : pieces ? drawnPieces(pieces) : t(text));
  return steps.length > 0 && h("p.line", h("b", t("Expected line")), steps.map(step));
}

const likely = ({ holdings }, named, palette) => ({ seat, cards }) => {
  const chances = Object.entries(holdings.find((each) => each.seat === seat)?.chances ?? {});
  const card = ([name, [once, ...more]]) =>
    h(
      ".counted",
      { "--chance": once },
      face(name),
      h("b", percent(once)),
      more.map((chance, extra) => chance >= FAINT && h("small", `${extra + 2}× ${percent(chance)}`)),
    );
  const tag = ([name, chance]) => !palette.includes(name) && h("span.tag", named(name), ` ${percent(chance)}`);
  return h(".likely", h("h3", t("Seat {}", seat), chances.map(tag)), h(".counter", cards.map(card)));
};

const isEmpty = (value) => value === null || value === "" || (typeof value === "object" && !Object.keys(value).length);
const isRecord = (value) => value?.constructor === Object;

function shown(value, named) {
  if (isEmpty(value)) return "–";
  if (typeof value === "string") return named(value);
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value === "number") return `${value}`;
  if (isRecord(value)) return Object.entries(value).map(([name, each]) => h("span.pair", named(name), shown(each, named)));
  if (!value.every(isRecord)) return h("span.list", value.map((each) => h("span.pair", shown(each, named))));
  const columns = [...new Set(value.flatMap(Object.keys))].filter((name) => value.some((each) => !isEmpty(each[name] ?? null)));
  const cells = (each) => columns.map((name) => h("td", shown(each[name] ?? null, named)));
  const titles = columns.map((name) => h("th", capital(term(name))));
  return h(".scroll", h("table", h("tr", titles), value.map((each) => h("tr", cells(each)))));
}

function facts(position, named) {
  const entry = ([name, value]) => !isEmpty(value) && h("div", h("dt", capital(term(name))), h("dd", shown(value, named)));
  return h("dl", Object.entries(position).map(entry));
}
