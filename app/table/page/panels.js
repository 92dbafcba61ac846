// What lies beside the felt: the card counter, the earlier tricks and the settlement.

import { fill, h } from "./dom.js";
import { face, kindOf, row, shownPlay } from "./faces.js";
import { capital, isChinese, signed, t, term } from "./language.js";
import { recall, remember } from "./memory.js";

export function shownFact({ label, value, cards, chinese }) {
  const name = isChinese() && chinese ? chinese : capital(t(label));
  return h(".fact", h("span", name), value && h("b", { "data-value": value }, t(value)), row(cards));
}

/** One that folds away, and stays as it was left. */
function panel(name, title, body, isOpenAtFirst) {
  const ontoggle = (event) => remember(name, event.target.open);
  return h("details.panel", { open: recall(name, isOpenAtFirst), ontoggle }, h("summary", title), body);
}

export class Notes {
  #counter = h(".counter");
  #tricks = h("ol.tricks", { reversed: true });
  #listed = [];
  element = h(
    "div",
    panel("counter", t("Cards not yet seen"), this.#counter, true),
    panel("tricks", t("Earlier tricks"), this.#tricks, false),
  );

  show({ unseen, tricks, marked }) {
    const counted = ([name, copies]) => h(copies ? ".counted" : ".counted.gone", face(name, { marked }), h("b", `${copies}`));
    this.element.className = kindOf(unseen);
    fill(this.#counter, unseen.map(counted));
    // Drawing every trick again at each turn would make a long game slow.
    this.#listed = tricks.map((trick, place) => {
      const text = JSON.stringify(trick), known = this.#listed[place];
      return known?.text === text ? known : { text, item: h("li", trick.map(listedPlay)) };
    });
    fill(this.#tricks, this.#listed.map(({ item }) => item).reverse());
  }
}

const listedPlay = (play) => h(".listed", h("span.by", t("Seat {}", play.seat)), shownPlay(play));

/** `totals` are those of all deals at this table so far. */
export function settlement({ bill: [headline, ...lines], seats, order }, { payoffs }, totals) {
  const cells = (numbers) => numbers.map((number, seat) => h(seat === order[0] ? "td.own" : "td", signed(number)));
  return h(
    "section.settlement",
    h("h2", shownFact(headline)),
    h(".lines", lines.map(shownFact)),
    h(
      "table.payoffs",
      h("tr", h("td"), seats.map((_, seat) => h("th", t("Seat {}", seat)))),
      h("tr", h("th", t("This deal")), cells(payoffs)),
      totals && h("tr", h("th", t("In all")), cells(totals)),
    ),
  );
}

/** The deal's number, and what else a match keeps count of. */
export function standing({ deal, match }) {
  const shown = Object.entries(match?.shown ?? {}).map(([label, value]) => `${capital(term(label))} ${value}`);
  const end = match?.winner === null ? t("The match is drawn.") : t("The side of seat {} wins the match.", match?.winner);
  return [t("Deal {}", deal), ...shown, match?.is_over && end]
    .filter(Boolean)
    .join("\n");
}
