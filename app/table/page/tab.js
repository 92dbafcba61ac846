// What this tab of the browser has open on the server: one game and one review.

import { ask } from "./server.js";

/** `shelf` is "tables" or "reviews". */
export const held = (shelf) => sessionStorage.getItem(`paiju.${shelf}`);

export function holdOnly(shelf, key) {
  // If that fails, the server gives the old one up by itself in time.
  if (held(shelf)) ask(`${shelf}/${held(shelf)}/close`).catch(() => {});
  sessionStorage.setItem(`paiju.${shelf}`, key);
}

export function sitDown({ key }) {
  holdOnly("tables", key);
  location.hash = `play/${key}`;
}
