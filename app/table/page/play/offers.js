// Moves that are put to the player: hints, the readings of some cards, and a teaching game's lesson.

import { button, h } from "../dom.js";
import { shownPlay, withCards } from "../faces.js";
import { capital, percent, signed, t, term } from "../language.js";

function rated({ play, win_probability: chance, expected_score: score, exact }, measure) {
  const odds = exact ? (chance ? t("proved win") : t("proved loss")) : t("{} to win", percent(chance));
  return [shownPlay(play), h("b", odds), measure === "expected_score" && h("small", t("score {}", signed(score, 1)))];
}

const why = (reasons = []) => reasons.length > 0 && h("ul.why", reasons.map((text) => h("li", withCards(capital(t(text))))));

export function hints({ moves, ranked_by: measure }, play) {
  const offer = (hinted) => button(rated(hinted, measure), () => play(hinted.move));
  return [moves.map(offer), why(moves[0]?.reasons)];
}

export const readings = (actions, play) =>
  actions.map(({ label, move, note }) => button([capital(t(label)), withCards(t(note))], () => play(move), { "data-move": move }));

export function lesson({ made, best, ranked_by: measure, reasons }) {
  const side = (label, move) => h("span.side", h("small", label), rated(move, measure));
  return h(".lesson", { role: "alert" }, h("span.tag.blunder", capital(term("blunder"))), side(t("Your move"), made), side(t("Best"), best), why(reasons));
}

/** The cards to lift for a hinted move: none, unless the first button would then make just that move. */
export function cardsFor([first, ...others], hinted) {
  const isOfAnother = ({ move, leaves_cards: endsToo }) => endsToo || [hinted.move, hinted.play.word].includes(move);
  return hinted && first?.takes && !others.some(isOfAnother) ? hinted.play.cards : [];
}
