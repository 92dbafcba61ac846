// Playing cards, drawn on a sheet of 100 by 140.

import { svg } from "./dom.js";

const RED = "#c8202f", BLACK = "#1b1d24", GOLD = "#e3ad2b", BLUE = "#27509b", SKIN = "#f8dcb8";
const UPSIDE_DOWN = "rotate(180 50 70)";

// Each is 20 across, around the origin.
const SUITS = {
  S: "M0-11C3-6 10-3 10 2.5A4.8 4.8 0 0 1 1.3 5C1.6 8 2.6 9.5 4 11H-4C-2.6 9.5-1.6 8-1.3 5A4.8 4.8 0 0 1-10 2.5C-10-3-3-6 0-11Z",
  H: "M0 11C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 11Z",
  C: "M-3-1.8A5 5 0 1 1 3-1.8A5 5 0 1 1 1.2 4.5C1.4 8 2.6 9.5 4 11H-4C-2.6 9.5-1.4 8-1.2 4.5A5 5 0 1 1-3-1.8Z",
  D: "M0-11Q4-5 9 0Q4 5 0 11Q-4 5-9 0Q-4-5 0-11Z",
};

const sides = (...rows) => rows.flatMap((y) => [[37, y], [63, y]]);
const middle = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middle(32, 108),
  3: middle(32, 70, 108),
  4: sides(32, 108),
  5: [...sides(32, 108), ...middle(70)],
  6: sides(32, 70, 108),
  7: [...sides(32, 70, 108), ...middle(51)],
  8: [...sides(32, 70, 108), ...middle(51, 89)],
  9: [...sides(30, 57, 83, 110), ...middle(70)],
  T: [...sides(30, 57, 83, 110), ...middle(43, 97)],
};

const COURTS = {
  J: { hat: "M40 37Q40 26 52 27L64 24L60 37Z", hair: "M40 36H60L62 50H38Z", robe: BLUE },
  Q: { hat: "M41 36L39 28L45 31L50 24L55 31L61 28L59 36Z", hair: "M41 35H59L66 58H34Z", robe: RED },
  K: { hat: "M40 36L38 24L44 30L47 23L50 30L53 23L56 30L62 24L60 36Z", hair: "M39 35H61L62 50L50 62L38 50Z", robe: RED },
};

const path = (d, fill, more = {}) => svg("path", { d, fill, ...more });
const twice = (draw) => [svg("g", {}, draw()), svg("g", { transform: UPSIDE_DOWN }, draw())];

const pip = (suit, x, y, scale) =>
  path(SUITS[suit], "currentColor", { transform: `translate(${x} ${y}) scale(${scale}) rotate(${y > 70 ? 180 : 0})` });

function corner(rank, suit) {
  const ten = rank === "T" ? { textLength: 25, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { x: 15, y: 28, "font-size": 27, ...ten }, rank === "T" ? "10" : rank), pip(suit, 15, 43, 0.9)];
}

const head = (y) => [
  svg("ellipse", { cx: 50, cy: y, rx: 7.5, ry: 9, fill: SKIN, stroke: BLACK, "stroke-width": 0.5 }),
  path(`M45.5 ${y - 1}h3m3 0h3M47.5 ${y + 4}q2.5 2 5 0`, "none", { stroke: BLACK }),
];

function court(rank) {
  const { hat, hair, robe } = COURTS[rank];
  const half = () => [
    path("M29 70V63Q38 53 50 53T71 63V70Z", robe),
    path("M38 56L50 70L62 56L58 54L50 64L42 54Z", GOLD),
    path(hair, rank === "K" ? "#9aa0a8" : "#7a4a21"),
    head(43),
    path(hat, rank === "J" ? RED : GOLD, { stroke: BLACK, "stroke-width": 0.5 }),
  ];
  return [svg("rect", { x: 29, y: 18, width: 42, height: 104, rx: 2, fill: "#fdf3d8", stroke: BLUE }), twice(half)];
}

const jokerCorner = () =>
  [..."JOKER"].map((letter, row) => svg("text", { x: 14, y: 16 + 12 * row, "font-size": 14.5 }, letter));

function jester(isBig) {
  const [one, other] = isBig ? [GOLD, BLUE] : ["#b9bcc4", "#6d717b"];
  return [
    path("M30 108L36 84H64L70 108L59 98L50 112L41 98Z", "currentColor"),
    path("M34 82L40 94L50 86L60 94L66 82Z", one),
    svg("g", { transform: "translate(-20 -29) scale(1.4)" }, head(72)),
    path("M39 66Q40 54 28 56Q36 40 47 56Q46 42 50 34Q55 42 53 56Q64 40 72 56Q60 54 61 66Z", "currentColor"),
    [[28, 58], [50, 33], [72, 58]].map(([cx, cy]) => svg("circle", { cx, cy, r: 3.2, fill: cx === 50 ? other : one })),
  ];
}

function body(rank, suit) {
  if (rank in COURTS) return court(rank);
  return rank === "A" ? pip(suit, 50, 70, 2) : PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.92));
}

export const isJoker = (rank) => rank === "B" || rank === "R";

export function drawCard(rank, suit) {
  const isRed = isJoker(rank) ? rank === "R" : "HD".includes(suit);
  const [index, middle] = isJoker(rank) ? [jokerCorner, jester(isRed)] : [() => corner(rank, suit), body(rank, suit)];
  const sheet = { viewBox: "0 0 100 140", color: isRed ? RED : BLACK };
  return svg("svg", sheet, twice(index), svg("g", { class: "body" }, middle));
}
