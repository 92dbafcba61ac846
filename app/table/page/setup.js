// Before a game: the rules, the seat and the bots.

import { checkbox, fill, h, labelled, select } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";
import { Notice } from "./notice.js";
import { allGames, RulesForm } from "./rules.js";
import { ask } from "./server.js";
import { sitDown } from "./tab.js";

const THINK_MS = [50, 200, 2000];

export async function setupView(_, signal) {
  const last = recall("setup", {}), notice = new Notice(), seating = h(".fields");
  const rules = new RulesForm(await allGames(), last, () => notice.watch(laySeats));
  const think = select(THINK_MS.map((ms) => [ms, t("{} ms", ms)]), last.think_ms, { name: "think_ms" });
  const match = checkbox(last.match ?? true, { name: "match" });
  const matchField = labelled(t("Play a match"), match, t("Levels, dealers and scores carry over from deal to deal."));
  const seed = h("input", { name: "seed", inputmode: "numeric", placeholder: t("random") });
  const start = h("button.primary", t("Start"));
  const chosen = () => ({
    seat: Number(seating.querySelector("[name=seat]")?.value ?? last.seat ?? 0),
    bots: [...seating.querySelectorAll("[name=bot]")].map((bot) => bot.value),
  });

  function layBots(seats, seat, bots) {
    const names = rules.spec.strategies.map(({ name }) => name), all = [...Array(seats).keys()];
    const choices = rules.spec.strategies.map(({ name, help }) => [name, `${name} · ${t(help)}`]);
    const onchange = () => layBots(seats, chosen().seat, chosen().bots);
    const bot = (other, place) =>
      labelled(t("Seat {}", other), select(choices, names.includes(bots[place]) ? bots[place] : "best", { name: "bot" }));
    const own = seating.querySelector(":focus[name=seat]");
    const picker = select(all.map((each) => [each, t("Seat {}", each)]), seat, { name: "seat", onchange });
    fill(seating, labelled(t("Your seat"), picker), all.filter((other) => other !== seat).map(bot));
    if (own) picker.focus();
  }

  let asked;
  async function laySeats() {
    notice.say();
    const answer = (asked = ask("rules", rules.value)), { seats, has_matches } = await answer;
    if (answer !== asked) return;
    const { seat, bots } = chosen();
    matchField.hidden = !has_matches;
    layBots(seats, seat < seats ? seat : 0, bots.length ? bots : (last.bots ?? []));
  }

  async function begin() {
    await laySeats();
    const settings = { ...rules.value, ...chosen(), think_ms: Number(think.value), match: match.checked };
    remember("setup", settings);
    const seeded = seed.value.trim() ? { seed: seed.value } : {};
    sitDown("game", await ask("tables", { ...settings, ...seeded, match: match.checked && !matchField.hidden }, signal));
  }

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    await notice.watch(begin);
    start.disabled = false;
  }

  rules.element.open = true;
  await notice.watch(laySeats);
  return h(
    "form.sheet.setup",
    { onsubmit },
    h("h1", t("New game")),
    labelled(t("Game"), rules.picker),
    seating,
    h(".fields", labelled(t("Time for a bot's decision"), think), labelled(t("Seed"), seed), matchField),
    h(".buttons", start),
    notice.element,
    rules.element,
  );
}
