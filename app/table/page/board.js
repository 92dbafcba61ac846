// The felt: a scene with the onlooker at the bottom, and the next seat on the right.

import { fill, h } from "./dom.js";
import { FACE_DOWN, kindOf, row, shownPlay, suitGiver } from "./faces.js";
import { Hand } from "./hand.js";
import { capital, playerName, signed, t } from "./language.js";
import { shownFact } from "./panels.js";

const PLACES = { 2: ["own", "top"], 3: ["own", "right", "left"], 4: ["own", "right", "top", "left"] };

export class Board {
  #facts = h(".facts");
  #seats = h(".seats");
  #own = h(".seat.own");
  /** These are the caller's to fill. */
  ending = h(".ending");
  controls = h(".controls");

  constructor(onChoice) {
    this.hand = new Hand(onChoice);
    this.hand.element.setAttribute("aria-label", t("hand"));
    this.element = h(".board", this.#facts, this.#seats, this.ending, h(".near", this.controls, this.hand.element, this.#own));
  }

  /** `players` names who sits where, with "" for the person. Up to `most` cards of the hand can be chosen. */
  show(scene, players = [], most = 0, { labels = [], totals = [] } = {}) {
    const [own, ...others] = scene.order, places = PLACES[scene.order.length];
    this.element.className = `board ${kindOf(scene.unseen)} of-${places.length}`;
    fill(this.#facts, scene.facts.map(shownFact));
    fill(
      this.#seats,
      others.map((seat, index) =>
        h(`.seat.${places[index + 1]}`, plate(scene, seat, players[seat], totals[seat]), heldBy(scene, seat), melds(scene, seat)),
      ),
      scene.order.map((seat, index) => h(`.pile.${places[index]}`, pile(scene, seat))),
    );
    fill(this.#own, plate(scene, own, players[own], totals[own]), melds(scene, own));
    this.hand.show(scene.seats[own].hand, looksOf(scene, own), scene.has_drawn, most, labels);
  }
}

/** The onlooker's cards take suits from one end and all others from the other, so that a card keeps its own. */
function looksOf(scene, seat, isOfLastPlay = false) {
  const own = scene.order[0], plays = scene.tricks.flat();
  const end = isOfLastPlay ? plays.findLastIndex((play) => play.seat === seat) : plays.length;
  const earlier = plays.slice(0, end).filter((play) => (play.seat === own) === (seat === own));
  return { marked: scene.marked, suitOf: suitGiver(earlier.flatMap((play) => play.cards), seat !== own) };
}

function plate(scene, seat, player, total) {
  const { count, role, tags } = scene.seats[seat];
  return h(
    scene.turn === seat ? ".plate.to-act" : ".plate",
    { "aria-current": scene.turn === seat && "true" },
    h("b", t("Seat {}", seat)),
    player !== undefined && h("span.player", player === "" ? t("you") : playerName(player)),
    role && h("span.role", capital(t(role))),
    tags.map((tag) => h("span.tag", t(tag))),
    total !== undefined && h("span.total", t("total {}", signed(total))),
    h("span.count", { title: t("cards held") }, `${count}`),
  );
}

function heldBy(scene, seat) {
  const { hand, count } = scene.seats[seat];
  return hand ? h(".held", row(hand, looksOf(scene, seat))) : h(".held.hidden", row(Array(count).fill(FACE_DOWN)));
}

const melds = (scene, seat) => h(".melds", scene.seats[seat].melds.map((meld) => row(meld, { marked: scene.marked })));

function pile(scene, seat) {
  const { play, discards } = scene.seats[seat];
  return [
    discards.length > 0 && h(".river", row(discards, { marked: scene.marked })),
    play && shownPlay(play, looksOf(scene, seat, true)),
  ];
}
