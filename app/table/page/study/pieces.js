// Cards and the marks beside them, as the server has split a text.

import { h } from "../dom.js";
import { face, suitGiver, withCards } from "../faces.js";
import { capital, t } from "../language.js";

export const drawnPiece = ({ cards, label }, suitOf) => [
  cards.map((name) => face(name, { suitOf })),
  label && h("span.mark", capital(t(label))),
];

export function drawnPieces(pieces) {
  const suitOf = suitGiver();
  return h("span.pieces", pieces.map((piece) => drawnPiece(piece, suitOf)));
}

export const reasonList = (reasons) =>
  reasons.length > 0 && h("ul.reasons", reasons.map((text) => h("li", withCards(capital(t(text))))));
