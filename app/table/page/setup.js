// Before a game: the rules, the seat and the bots.

import { checkbox, fill, h, labelled, select } from "./dom.js";
import { levelOf, playerName, t } from "./language.js";
import { recall, remember } from "./memory.js";
import { Notice } from "./notice.js";
import { keptGames } from "./play/kept.js";
import { allGames, RulesForm, withLabels } from "./rules.js";
import { ask } from "./server.js";
import { sitDown } from "./tab.js";

const THINK_MS = [50, 200, 2000];

export async function setupView(_, signal) {
  const last = recall("setup", {}), notice = new Notice((text) => withLabels(text, rules.spec)), seating = h(".fields");
  const rules = new RulesForm(await allGames(), last, () => notice.watch(laySeats));
  const think = select(THINK_MS.map((ms) => [ms, t("{} ms", ms)]), last.think_ms, { name: "think_ms" });
  const match = checkbox(last.match ?? true, { name: "match" });
  const matchField = labelled(t("Play a match"), match, t("Levels, dealers and scores carry over from deal to deal."));
  const teaching = checkbox(last.teaching ?? false, { name: "teaching" });
  const teachingField = labelled(t("Teaching game"), teaching, t("Stops at a blunder, says why, and lets you take it back."));
  const seed = h("input", { name: "seed", inputmode: "numeric", placeholder: t("random") });
  const start = h("button.primary", t("Start"));
  const chosen = () => ({
    seat: Number(seating.querySelector("[name=seat]")?.value ?? last.seat ?? 0),
    bots: [...seating.querySelectorAll("[name=bot]")].map((bot) => bot.value),
  });

  function layBots(seats, seat, bots) {
    const names = rules.spec.strategies.map(({ name }) => name), all = [...Array(seats).keys()];
    const gradedFirst = rules.spec.strategies.toSorted((one, other) => !levelOf(one.name) - !levelOf(other.name));
    const choices = gradedFirst.map(({ name, help }) => [name, `${playerName(name)} · ${t(help)}`]);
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
    const settings = { ...rules.value, ...chosen(), think_ms: Number(think.value), match: match.checked, teaching: teaching.checked };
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
  const [kept] = await Promise.all([keptGames(await allGames(), signal), notice.watch(laySeats)]);
  const form = h(
    "form.sheet.setup",
    { onsubmit },
    h("h1", t("New game")),
    labelled(t("Game"), rules.picker),
    seating,
    h(".fields", labelled(t("Time for a bot's decision"), think), labelled(t("Seed"), seed), matchField, teachingField),
    h(".buttons", start, kept.querySelector(".kept:not([hidden]) .continue") && h("small", t("A game in progress is kept, and you can go back to it."))),
    notice.element,
    rules.element,
  );
  return h(".lobby", form, kept);
}
