// The tabs. The part of the address after # says what is shown, so that a reload or a link brings it back.

import { analyseView } from "./analyse.js";
import { button, fill, h } from "./dom.js";
import { isChinese, switchLanguage, t } from "./language.js";
import { ledgerView } from "./ledger.js";
import { Notice } from "./notice.js";
import { playView } from "./play.js";
import { puzzlesView } from "./study/puzzles.js";
import { reviewView } from "./review.js";
import { setupView } from "./setup.js";
import { held } from "./tab.js";

const VIEWS = { new: setupView, play: playView, analyse: analyseView, review: reviewView, puzzles: puzzlesView, ledger: ledgerView };

/** Where each tab was left. */
const addresses = { play: held("game") ? `#play/${held("game")}` : "#new", analyse: "#analyse", review: "#review", puzzles: "#puzzles", ledger: "#ledger" };
let leaving = new AbortController();

function drawHeader(view) {
  // The open tab stays as it is, but for the form of a new game, from which it leads back to the table.
  const stay = (name) => (event) => name === view && event.preventDefault();
  const tab = (name, label) =>
    h("a", { href: addresses[name], onclick: stay(name), "aria-current": name === view.replace("new", "play") && "page" }, label);
  const translate = () => {
    switchLanguage();
    show();
  };
  document.documentElement.lang = isChinese() ? "zh-Hans" : "en";
  fill(
    document.querySelector("header"),
    h("b.name", "paiju ", h("span", { lang: "zh" }, "牌局")),
    h("nav", tab("play", t("Play a game")), tab("analyse", t("Analyse")), tab("review", t("Review")), tab("puzzles", t("Puzzles")), tab("ledger", t("Ledger"))),
    button(isChinese() ? "English" : "中文", translate, { class: "language" }),
  );
}

async function show() {
  const [, name, rest] = location.hash.match(/^#?([^/]*)\/?(.*)$/);
  const view = Object.hasOwn(VIEWS, name) && (name !== "play" || rest) ? name : "new";
  const main = document.querySelector("main"), notice = new Notice();
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  drawHeader(view);
  notice.say(t("Loading…"));
  fill(main, notice.element);
  const element = await notice.watch(() => VIEWS[view](rest, signal));
  if (element && !signal.aborted) fill(main, element);
}

addEventListener("hashchange", ({ oldURL }) => {
  const left = new URL(oldURL).hash, name = left.slice(1).split("/")[0];
  if (Object.hasOwn(addresses, name)) addresses[name] = left;
  show();
});
show();
