// A judged decision: as a row in the list of mistakes, and in full with the best move and the reasons.

import { h } from "../dom.js";
import { row, shownPlay } from "../faces.js";
import { capital, percent, signed, t } from "../language.js";
import { drawnPieces, reasonList } from "./pieces.js";

const isByScore = ({ judged_by: measure }) => measure === "expected_score";

export const side = (label, ...content) => h("span.side", h("small", label), content);

function heading(decision) {
  const { verdict, cost } = decision;
  const lost = isByScore(decision) ? t("costs {} in score", cost.toFixed(1)) : t("costs {}", percent(cost));
  return verdict && h("span.side", h(`span.tag.${verdict}`, capital(t(verdict))), h("b.cost", lost));
}

/** It leaves out the best move, so that the mistake can still be tried again. */
export const mistakeRow = (decision) => [
  heading(decision),
  h("small.turn", t("Turn {}", decision.turn)),
  h("span.own-cards", row(decision.held)),
  decision.to_answer?.length > 0 && side(t("Facing"), drawnPieces(decision.to_answer)),
  side(t("Played"), shownPlay(decision.play)),
];

export function comparison(decision) {
  const { move, best_move: best, judged_by: measure } = decision;
  const worth = (value) => h("b", isByScore(decision) ? t("score {}", signed(value, 1)) : percent(value));
  return [
    heading(decision),
    side(t("Played"), shownPlay(decision.play), worth(decision[measure])),
    move !== best && side(t("Best"), shownPlay(decision.best_play), worth(decision[`best_${measure}`])),
    reasonList(decision.reasons),
  ];
}
