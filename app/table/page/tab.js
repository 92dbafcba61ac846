// What this tab of the browser has open on the server: a game, a review, and a side game for trying things out.

import { ask } from "./server.js";

const SHELVES = { game: "tables", side: "tables", review: "reviews" };
const IN_USE = "paiju.in-use";

// A duplicated tab starts with a copy of the storage, and must not close what the first one holds.
if (sessionStorage.getItem(IN_USE)) for (const slot of Object.keys(SHELVES)) sessionStorage.removeItem(`paiju.${slot}`);
sessionStorage.setItem(IN_USE, "yes");
addEventListener("pagehide", () => sessionStorage.removeItem(IN_USE));

export const held = (slot) => sessionStorage.getItem(`paiju.${slot}`);

export function holdOnly(slot, key) {
  // If that fails, the server gives the old one up by itself in time.
  if (held(slot) && held(slot) !== key) ask(`${SHELVES[slot]}/${held(slot)}/close`).catch(() => {});
  sessionStorage.setItem(`paiju.${slot}`, key);
}

export function sitDown(slot, { key }) {
  holdOnly(slot, key);
  location.hash = `play/${key}`;
}
