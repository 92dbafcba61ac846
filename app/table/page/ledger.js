// The score of an evening at a real table: starting one, and its standing.

import { button, fill, h, labelled } from "./dom.js";
import { kongForm, winForm } from "./entries.js";
import { t, term } from "./language.js";
import { recall, remember } from "./memory.js";
import { Notice } from "./notice.js";
import { allGames, RulesForm } from "./rules.js";
import { ask } from "./server.js";

const amount = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

export async function ledgerView(key, signal) {
  const notice = new Notice(), ledger = key && new Ledger(key, notice, signal);
  return ledger && (await ledger.send("look")) ? ledger.element : startView(notice, signal);
}

async function startView(notice, signal) {
  const { ledgers, games } = await ask("ledgers/list", {}, signal), last = recall("ledger", {});
  const scored = (await allGames()).filter(({ name }) => games.includes(name));
  // The form has fields of its own for these.
  const without = (game) => ({ ...game, options: game.options.filter(({ name }) => !["stake", "dealer", "hands"].includes(name)) });
  const rules = new RulesForm(scored.map(without), last, () => notice.watch(layNames));
  const names = h(".fields"), stake = h("input", { name: "stake", inputmode: "decimal", value: last.stake ?? "1" });
  const typed = () => [...names.querySelectorAll("input")].map(({ value }) => value);
  const start = h("button.primary", t("Start"));

  async function layNames() {
    const { seats } = await ask("rules", rules.value, signal), kept = typed().length ? typed() : (last.players ?? []);
    const field = (seat) =>
      labelled(seat ? t("Player {}", seat + 1) : t("First dealer"), h("input", { name: "player", required: true, value: kept[seat] ?? "" }));
    fill(names, [...Array(seats).keys()].map(field));
  }

  async function onsubmit(event) {
    event.preventDefault();
    const asked = { ...rules.value, players: typed(), stake: stake.value };
    remember("ledger", asked);
    start.disabled = true;
    const answer = await notice.watch(() => ask("ledgers", asked, signal));
    start.disabled = false;
    if (answer) location.hash = `ledger/${answer.key}`;
  }

  await notice.watch(layNames);
  const link = ({ key, game, players }) => h("a.button", { href: `#ledger/${key}` }, [key.slice(0, 10), term(game), ...players].join(" · "));
  return h(
    "form.sheet.setup",
    { onsubmit },
    h("h1", t("New ledger")),
    labelled(t("Game"), rules.picker),
    h("small", t("The players go in order of play.")),
    names,
    labelled(t("What a point is worth"), stake),
    h(".buttons", start),
    notice.element,
    rules.element,
    ledgers.length > 0 && [h("h2", t("Earlier ledgers")), ledgers.map(link)],
  );
}

function described({ event, player, discarder, patterns }) {
  const named = patterns.map((pattern) => t(pattern)).join(" · ");
  if (event === "draw") return t("Drawn hand");
  if (event === "kong") return `${player} · ${named}`;
  return [discarder ? t("{} wins off {}", player, discarder) : t("{} wins by self-draw", player), h("small", named)];
}

class Ledger {
  #key;
  #notice;
  #signal;
  #about;
  #totals = h(".totals");
  #next = h("p.standing");
  #form = h("div");
  #payments = h("div");
  #entries = h("table.entries");
  #path = h("small");

  constructor(key, notice, signal) {
    [this.#key, this.#notice, this.#signal] = [key, notice, signal];
    const open = (form) => () => fill(this.#form, form(this.#about, (action, content) => this.send(action, content), () => fill(this.#form)));
    const confirmed = (action, question) => () => confirm(question) && this.send(action);
    this.kong = button(t("Kong"), open(kongForm), { name: "kong" });
    this.undo = button(t("Undo the last entry"), confirmed("undo", t("Take back the last entry?")), { name: "undo" });
    const actions = h(
      ".buttons.entering",
      button(t("Win"), open(winForm), { class: "primary", name: "win" }),
      this.kong,
      button(t("Drawn hand"), confirmed("draw", t("Enter a drawn hand?")), { name: "draw" }),
      this.undo,
    );
    const another = h("a.button", { href: "#ledger" }, t("New ledger"));
    this.element = h(".sheet.setup.ledger", this.#totals, this.#next, actions, this.#form, notice.element, this.#payments, this.#entries, another, this.#path);
  }

  /** Whether it was taken. */
  async send(action, content = {}) {
    if (this.element.inert) return false;
    this.element.inert = true;
    this.#notice.say();
    const request = (name, more) => this.#notice.watch(() => ask(`ledgers/${this.#key}/${name}`, more, this.#signal));
    const answer = await request(action, { ...content, entries: this.#about?.standing.entries.length });
    // After a refusal the page may be behind the file.
    const shown = answer ?? (this.#about && (await request("look")));
    this.element.inert = false;
    if (shown) this.#show(shown);
    if (answer) fill(this.#form);
    return Boolean(answer);
  }

  #show(about) {
    const { players, totals, dealer, hand, entries, payments, round_wind: wind } = (this.#about = about).standing;
    const total = (name, seat) => h(name === dealer ? "div.deals" : "div", h("span", name), h("b", amount(totals[seat])));
    const payment = (each) => h("p", t("{} pays {}: {}", each.from, each.to, each.amount));
    const rows = (entry) => [
      h("tr.what", h("th", { colspan: players.length }, `${entry.hand}. `, described(entry))),
      h("tr", entry.gains.map((gain, seat) => h("td", amount(gain), h("small", amount(entry.totals[seat]))))),
    ];
    fill(this.#totals, players.map(total));
    fill(this.#next, t("Hand {}: {} deals.", hand, dealer), wind && ` ${t("The round is {}.", term(wind, "round_wind"))}`);
    fill(this.#payments, payments.length > 0 && [h("h2", t("To settle up")), payments.map(payment)]);
    fill(this.#entries, entries.length > 0 && h("tr", players.map((name) => h("th", name))), entries.toReversed().map(rows));
    fill(this.#path, t("Saved as {}", about.path));
    this.kong.hidden = !about.kong_kinds.length;
    this.undo.disabled = !entries.length;
  }
}
