// What the browser keeps between visits. Where it may keep nothing, that lasts as long as the page.

const kept = new Map();

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`paiju.${name}`)) ?? kept.get(name) ?? otherwise;
  } catch {
    return kept.get(name) ?? otherwise;
  }
}

export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(`paiju.${name}`, JSON.stringify(value));
  } catch {
    // The copy above will do.
  }
}
