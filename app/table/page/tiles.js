// Mahjong tiles, drawn on a face of 60 by 80.

import { svg } from "./dom.js";

const RED = "#bf1e2d", GREEN = "#13743f", BLUE = "#1c3c86";
const INKS = { r: RED, g: GREEN, b: BLUE };
const NUMERALS = "一二三四伍六七八九", HONOURS = "東南西北白發中";
const WHITE_DRAGON = 5;

const grid = (columns, rows) => rows.flatMap((y) => columns.map((x) => [x, y]));

// By rank: the size, a letter for each mark's ink, and the marks' places.
const DOTS = {
  2: [12, "gb", grid([30], [24, 56])],
  3: [10, "brg", [[15, 17], [30, 40], [45, 63]]],
  4: [10.5, "bggb", grid([17, 43], [23, 57])],
  5: [9.5, "bggbr", [...grid([15, 45], [18, 62]), [30, 40]]],
  6: [9, "ggrrrr", grid([19, 41], [16, 45, 65])],
  7: [7.5, "gggrrrr", [[13, 13], [30, 21], [47, 29], ...grid([20, 40], [50, 67])]],
  8: [8, "bbbbbbbb", grid([20, 40], [13, 31, 49, 67])],
  9: [8, "bbbrrrggg", grid([12.5, 30, 47.5], [17, 40, 63])],
};
const STICKS = {
  2: [28, "gg", grid([30], [23, 57])],
  3: [28, "ggg", [[30, 23], ...grid([17, 43], [57])]],
  4: [28, "gggg", grid([18, 42], [23, 57])],
  5: [28, "ggggr", [...grid([14, 46], [23, 57]), [30, 40]]],
  6: [28, "gggggg", grid([14, 30, 46], [23, 57])],
  7: [19, "rgggggg", [[30, 16], ...grid([14, 30, 46], [40, 64])]],
  8: [28, "gggggggg", [...grid([10, 50], [23, 57]), [23, 24, 30], [37, 24, -30], [23, 56, -30], [37, 56, 30]]],
  9: [19, "grggrggrg", grid([14, 30, 46], [16, 40, 64])],
};

const circle = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
const stroke = (d, ink, width) =>
  svg("path", { d, fill: "none", stroke: ink, "stroke-width": width, "stroke-linecap": "round" });
const character = (text, y, size, color) => svg("text", { x: 30, y, "font-size": size, color }, text);

const dot = (radius, ink, [x, y]) => [circle(x, y, radius, ink), circle(x, y, 0.66 * radius, "#fff"), circle(x, y, 0.42 * radius, ink)];

function stick(length, ink, [x, y, lean = 0]) {
  const end = length / 2 - 1;
  return svg(
    "g",
    { transform: `translate(${x} ${y}) rotate(${lean})` },
    stroke(`M0 ${-end}V${end}`, ink, 6),
    stroke(`M-3 ${-end}h6M-3 0h6M-3 ${end}h6`, ink, 3.5),
    stroke(`M0 ${2 - end}V${end - 2}`, "#fff", 1),
  );
}

const marks = (draw, [size, inks, places]) => places.map((place, index) => draw(size, INKS[inks[index]], place));

const greatDot = () => [
  circle(30, 40, 24, GREEN),
  svg("circle", { cx: 30, cy: 40, r: 19, fill: "none", stroke: "#fff", "stroke-width": 4, "stroke-dasharray": 3.3 }),
  circle(30, 40, 14, "#fff"),
  dot(11.5, RED, [30, 40]),
];

const sparrow = () => [
  stroke("M34 47Q44 58 42 73M36 46Q50 54 51 68", GREEN, 3.5),
  stroke("M33 49Q37 60 33 73", RED, 3.5),
  stroke("M22 50L19 61M27 51L26 61M10 62H30", RED, 2),
  svg("path", { d: "M16 24Q10 46 26 52Q38 53 44 45Q36 30 27 22Z", fill: GREEN }),
  svg("path", { d: "M24 33Q40 22 53 24Q48 40 30 44Z", fill: BLUE }),
  circle(21, 20, 7, GREEN),
  circle(19, 19, 2, "#fff"),
  svg("path", { d: "M15 17L6 21L15 23ZM19 14L22 5L25 11L31 8L27 17Z", fill: RED }),
];

const frame = () => [stroke("M12 13H48V67H12Z", BLUE, 4), stroke("M18 24L23 19H37L42 24V56L37 61H23L18 56Z", BLUE, 1.5)];

const BY_SUIT = {
  m: (rank) => [character(NUMERALS[rank - 1], 33, 31, BLUE), character("萬", 70, 36, RED)],
  p: (rank) => (rank === 1 ? greatDot() : marks(dot, DOTS[rank])),
  s: (rank) => (rank === 1 ? sparrow() : marks(stick, STICKS[rank])),
  z: (rank) => (rank === WHITE_DRAGON ? frame() : character(HONOURS[rank - 1], 57, 48, { 6: GREEN, 7: RED }[rank] ?? BLUE)),
};

export const drawTile = (rank, suit) => svg("svg", { viewBox: "0 0 60 80" }, BY_SUIT[suit](Number(rank)));
