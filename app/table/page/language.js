// English is the source. A key of chinese.json may have {} for the parts that vary.

import { recall, remember } from "./memory.js";

const CHINESE = new Map(Object.entries(await (await fetch("chinese.json")).json()));
const PATTERNS = [...CHINESE.keys()]
  .filter((key) => key.includes("{}"))
  .sort((one, other) => other.length - one.length)
  .map((key) => [new RegExp(`^${key.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replaceAll("{}", "(.+?)")}$`), key]);

export const isChinese = () => recall("language", navigator.language).startsWith("zh");

export const switchLanguage = () => remember("language", isChinese() ? "en" : "zh");

function filled(text, values) {
  const rest = [...values];
  return text.replaceAll("{}", () => rest.shift() ?? "");
}

function inChinese(text) {
  if (CHINESE.has(text)) return CHINESE.get(text);
  const [pattern, key] = PATTERNS.find(([pattern]) => pattern.test(text)) ?? [];
  return key ? filled(CHINESE.get(key), text.match(pattern).slice(1).map(inChinese)) : text;
}

/** The page's own text with its values, or text that the server has already filled in. */
export function t(text, ...values) {
  const translated = isChinese() ? inChinese(text) : text;
  return values.length ? filled(translated, values) : translated;
}

/** A name in code as a word. `context` tells apart the meanings that only English runs together. */
export function term(name, context = "") {
  const words = name.replaceAll("_", " ");
  return (isChinese() && CHINESE.get(`${context}: ${words}`)) || t(words);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (chance) => `${(100 * chance).toFixed(0)}%`;

export const signed = (number, digits = 0) => `${number > 0 ? "+" : ""}${number.toFixed(digits)}`.replace("-", "−");
