// An analysis: the ranked moves, the others' likely cards, and the game's own facts.

import { h } from "./dom.js";
import { face, kindOf, shownPlay } from "./faces.js";
import { capital, isChinese, percent, signed, t, term } from "./language.js";

/** Below this, the chance of a further copy is not worth a line. */
const FAINT = 0.05;
const LISTED_DISCARDS = 4;

export function findings(report, { palette, glossary }) {
  const isRated = report.moves.some(({ play }) => play);
  const inWords = (name) => (isChinese() && glossary[name]) || term(name);
  const named = (name) => (palette.includes(name) ? face(name) : inWords(name));
  return h(
    `.${kindOf(palette)}`,
    isRated && h("section.panel", h("h2", t("Moves")), moves(report), line(report)),
    report.outlook.by_discard && h("section.panel.details", h("h2", t("Legal wins")), outlook(report.outlook, named)),
    report.likely.length > 0 && h("section.panel", h("h2", t("Likely cards")), report.likely.map(likely(report, named, palette))),
    h("details.panel.details", { open: !isRated }, h("summary", t("About the position")), facts(report.position, named)),
  );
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

function moves({ moves, points }) {
  const events = [...new Set(moves.flatMap(({ chances }) => Object.keys(chances)))];
  const titles = [t("Move"), t("Chance to win"), t("Score"), ...(points ? [t(points)] : []), ...events.map((name) => term(name))];
  const cells = (move) => [
    h("td", shownPlay(move.play)),
    h("td", h(".odds", bar(move))),
    h("td", signed(move.expected_score, 2)),
    points && h("td", move.expected_points?.toFixed(0) ?? ""),
    events.map((name) => h("td", name in move.chances && percent(move.chances[name]))),
  ];
  const rows = moves.map((move) => h("tr", { "data-move": move.move }, cells(move)));
  return h(".scroll", h("table.moves", h("thead", h("tr", titles.map((title) => h("th", capital(title))))), h("tbody", rows)));
}

const line = ({ line, line_seats: seats }) =>
  line.length > 0 && h("p.line", h("b", t("Expected line")), line.map((move, turn) => h("span", h("small", `${seats[turn]}:`), t(move))));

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
