// One seat's chance to win at each of its decisions.

import { svg } from "./dom.js";
import { percent, t } from "./language.js";

const WIDTH = 320, HEIGHT = 150, LEFT = 34, MARGIN = 9;

/** `go` is called with the turn of the decision nearest to a click. */
export function graph(decisions, turns, now, go) {
  const x = (turn) => LEFT + ((WIDTH - LEFT - MARGIN) * turn) / Math.max(turns, 1);
  const y = (chance) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance);
  const curve = (name, kind) =>
    svg("polyline", { class: kind, points: decisions.map((each) => `${x(each.turn)},${y(each[name])}`).join(" ") });
  const level = (chance) => [
    svg("line", { class: "level", x1: LEFT, x2: WIDTH - MARGIN, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 4, y: y(chance) + 3 }, percent(chance)),
  ];
  const point = ({ turn, win_probability: chance, verdict }) =>
    svg("circle", { class: verdict, cx: x(turn), cy: y(chance), r: verdict ? 4.5 : 2.2 });
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const away = ({ turn }) => Math.abs(x(turn) - ((clientX - left) * WIDTH) / width);
    if (decisions.length) go(decisions.reduce((one, other) => (away(other) < away(one) ? other : one)).turn);
  };
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("Chance to win"), onclick },
    [0, 0.5, 1].map(level),
    svg("line", { class: "now", x1: x(now), x2: x(now), y1: MARGIN, y2: HEIGHT - MARGIN }),
    curve("best_win_probability", "best"),
    curve("win_probability", "made"),
    decisions.map(point),
  );
}
