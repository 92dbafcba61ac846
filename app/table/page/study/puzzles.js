// Endless puzzles, each with exactly one winning move. The address names one, and so is its link.

import { addressOf } from "../analyse.js";
import { button, fill, h, labelled, select } from "../dom.js";
import { kindOf, shownPlay } from "../faces.js";
import { later, t } from "../language.js";
import { recall, remember } from "../memory.js";
import { Notice } from "../notice.js";
import { playView } from "../play.js";
import { allGames } from "../rules.js";
import { ask, follow } from "../server.js";
import { held, holdOnly } from "../tab.js";

const GRADES = [["easy", later("easy")], ["medium", later("medium")], ["hard", later("hard")]];

/** The puzzle on the table, for when the tab or the language comes back. */
let seated;

const placeOf = (game, grade, number) => `${game}/${grade}/${number}`;

/** Each game and grade goes on from the last puzzle that was opened. */
const lastNumber = (game, grade) => recall("puzzles", {})[`${game}/${grade}`] ?? 0;

function chooser(games, game, grade, label) {
  const picker = select(games.map(({ name, title }) => [name, t(title)]), game, { name: "game" });
  const grades = select(GRADES.map(([name, word]) => [name, t(word)]), grade, { name: "grade" });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `puzzles/${placeOf(picker.value, grades.value, lastNumber(picker.value, grades.value) + 1)}`;
  };
  return h("form.puzzle-form", { onsubmit }, labelled(t("Game"), picker), labelled(t("Grade"), grades), h("button.primary", label));
}

export async function puzzlesView(address, signal) {
  const [game, grade, number] = address.split("/"), notice = new Notice();
  const games = (await allGames()).filter((each) => each.has_puzzles);
  const help = h("p", t("All hands are face up, and exactly one move wins. The solver takes the other seats."));
  const sheet = h(".sheet.setup", h("h1", t("Puzzles")), help, chooser(games, game, grade, t("New puzzle")), notice.element);
  if (!number) return sheet;
  const element = h("div", sheet);
  notice.say(t("Looking for a puzzle…"));
  remember("puzzles", { ...recall("puzzles", {}), [`${game}/${grade}`]: Number(number) || 0 });
  // The form stays at hand during the search, which can take a while.
  notice.watch(async (arrived) => {
    const { puzzle, key } = await seat(game, grade, number, signal, arrived);
    const table = await playView(key, signal), panel = about(puzzle, game, number, chooser(games, game, grade, t("Next puzzle")));
    (table.querySelector("aside") ?? table).prepend(panel);
    fill(element, table);
  });
  return element;
}

async function seat(game, grade, number, signal, arrived) {
  const place = placeOf(game, grade, number);
  if (seated?.place === place && seated.key === held("side")) return seated;
  arrived();
  for await (const puzzle of follow("puzzles/make", { game, grade, seed: number }, signal)) {
    const { key } = await ask("puzzles", { game, fields: puzzle.fields }, signal);
    holdOnly("side", key);
    seated = { place, puzzle, key };
  }
  return seated;
}

function about({ fields, grade, choices, play }, game, number, form) {
  const answer = h(`span.side.${kindOf(play.cards)}`, h("span.details", shownPlay(play)));
  const reveal = button(t("Show the answer"), () => reveal.replaceWith(answer));
  return h(
    "section.panel.tools.puzzle",
    h("h2", t("Puzzle {}", number), " ", h("span.tag", t(grade))),
    h("p", t("Exactly one of your {} moves wins.", choices)),
    h(".buttons", reveal, h("a.button", { href: addressOf({ game, fields }) }, t("Analyse"))),
    form,
  );
}
