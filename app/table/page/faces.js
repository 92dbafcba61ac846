// A card or a tile by its name, and rows of them.

import { drawCard, isJoker } from "./cards.js";
import { h } from "./dom.js";
import { capital, later, t } from "./language.js";
import { drawTile } from "./tiles.js";

export const FACE_DOWN = "?";
const SUITS = "SHCD";
const SUIT_SIGNS = { S: "♠", H: "♥", C: "♣", D: "♦" };
const HONOURS = ["east", "south", "west", "north", "white dragon", "green dragon", "red dragon"];
const TILE_SUITS = { m: later("{} of characters"), p: later("{} of dots"), s: later("{} of bamboo") };

const isTile = (name) => /^[1-9][mpsz]$/.test(name);

/** The class of whatever holds a game's faces, which gives them their shape. */
export const kindOf = (names) => (names.flat().some(isTile) ? "tiles" : "cards");

function spoken(name) {
  const [rank, suit] = name;
  if (name === FACE_DOWN) return t("face down");
  if (isTile(name)) return suit === "z" ? t(HONOURS[rank - 1]) : t(TILE_SUITS[suit], rank);
  if (isJoker(rank)) return rank === "R" ? t("big joker") : t("small joker");
  return rank.replace("T", "10") + (SUIT_SIGNS[suit] ?? "");
}

const drawings = new Map();

function drawing(name, suit) {
  const key = name[0] + suit;
  if (!drawings.has(key)) drawings.set(key, (isTile(name) ? drawTile : drawCard)(name[0], suit));
  return drawings.get(key).cloneNode(true);
}

/**
 * Gives a suit to each bare rank in turn, for looks alone: games that ignore suits do not track them.
 * Two of these that run in opposite directions never give the same card of one deck.
 */
export function suitGiver(alreadyGiven = [], isBackwards = false) {
  const given = [...alreadyGiven];
  return (rank) => {
    const copy = given.filter((each) => each === rank).length % SUITS.length;
    given.push(rank);
    return SUITS[(rank.charCodeAt(0) + (isBackwards ? SUITS.length - 1 - copy : copy)) % SUITS.length];
  };
}

/** `marked` lists the trumps or wilds. */
export function face(name, { marked = [], suitOf = suitGiver() } = {}) {
  const about = { role: "img", "aria-label": spoken(name), "data-face": name };
  if (name === FACE_DOWN) return h("span.face.back", about);
  const classes = [marked.includes(name) && "marked", name.length === 1 && !isJoker(name) && "bare"];
  return h(["span.face", ...classes.filter(Boolean)].join("."), about, drawing(name, name[1] ?? suitOf(name)));
}

export function row(names, { marked, suitOf = suitGiver() } = {}) {
  return names.length > 0 && h("span.row", names.map((name) => face(name, { marked, suitOf })));
}

/** Text in which the server has marked the cards, with those drawn. */
export const withCards = (text) =>
  text.split(/[\ue000\ue001]/).map((piece, place) => (place % 2 ? h("span.inline", { class: kindOf(piece.split(" ")) }, row(piece.split(" "))) : piece));

/** A move: its cards, and the word for it. */
export const shownPlay = ({ word, cards, remark }, looks) =>
  h("span.play", row(cards, looks), word && h("span.word", capital(t(word))), remark && h("small", withCards(t(remark))));
