// The games on disk: those that can go on, and the finished deals.

import { button, fill, h } from "../dom.js";
import { signed, t } from "../language.js";
import { Notice } from "../notice.js";
import { openReview } from "../review.js";
import { ask } from "../server.js";
import { held, sitDown } from "../tab.js";

export async function keptGames(games, signal) {
  const notice = new Notice(), running = h("section.sheet.setup.kept.running"), finished = h("section.sheet.setup.kept");
  let pages = 1;

  const title = (name) => t(games.find((game) => game.name === name)?.title ?? name);
  const line = ({ game, deal, gain, time }, ...buttons) =>
    h("li", h("b", title(game)), h("small", t("Deal {}", deal), " · ", time), h("b.gain", gain !== undefined && signed(gain)), h(".buttons", buttons));

  async function remove({ key, game }) {
    if (!confirm(t("Delete this game of {}? Its finished deals are kept.", title(game)))) return;
    await ask(`tables/${key}/delete`, {}, signal);
    if (held("game") === key) sessionStorage.removeItem("paiju.game");
    await load();
  }

  async function review({ key, seat }) {
    const { record } = await ask(`kept/${key}`, {}, signal);
    await openReview(new File([record], `${key}.json`), signal, seat);
  }

  async function load() {
    const { tables, deals, has_more: hasMore, folder } = await ask("kept", { pages }, signal);
    const act = (label, work, kind) => button(label, () => notice.watch(work), { class: kind });
    const more = () => hasMore && h(".buttons", act(t("Show more"), () => load((pages += 1))));
    const table = (each) => line(each, act(t("Continue"), () => sitDown("game", each), "continue"), act(t("Delete"), () => remove(each)));
    const deal = (each) => line(each, act(t("Review"), () => review(each)));
    fill(running, h("h2", t("Games in progress")), h("ul", tables.map(table)), deals.length < tables.length && more());
    fill(finished, h("h2", t("Finished deals")), h("ul", deals.map(deal)), more(), h("small", t("The records are in {}", folder)));
    [running.hidden, finished.hidden] = [!tables.length, !deals.length];
  }

  running.hidden = finished.hidden = true;
  await notice.watch(load);
  return h(".kept-games", notice.element, running, finished);
}
