// English is the source. The Chinese is that of the command line's catalogue, looked up by whole messages.

import { recall, remember } from "./memory.js";

const CONTEXT_END = "\x04";
const catalogue = await fetch("internal/messages", { method: "POST" }).then((response) => response.json());
const CHINESE = new Map(Object.entries(catalogue.messages));

export const isChinese = () => recall("language", navigator.language).startsWith("zh");

export const switchLanguage = () => remember("language", isChinese() ? "en" : "zh");

/** The server sends the Chinese of each message that it has filled in. */
export function learn(translations = {}) {
  for (const [english, chinese] of Object.entries(translations)) CHINESE.set(english, chinese);
}

const named = (name, context) => CHINESE.get(context + CONTEXT_END + name.replaceAll(" ", "_"));

/** The page's own text with a value for each {}, or text from the server. */
export function t(text, ...values) {
  const translated = (isChinese() && (CHINESE.get(text) ?? named(text, "name"))) || text, rest = [...values];
  return values.length ? translated.replaceAll("{}", () => rest.shift() ?? "") : translated;
}

/** Marks text for the catalogue that `t` is given later. */
export const later = (text) => text;

/** A name in code as a word. `context` tells apart the meanings that only English runs together. */
export function term(name, context = "name") {
  return (isChinese() && (named(name, context) ?? named(name, "name") ?? CHINESE.get(name))) || name.replaceAll("_", " ");
}

/** The number of a graded bot, and nothing for any other. */
export const levelOf = (name) => name.match(/^level(\d+)$/)?.[1];

export const playerName = (name) => (levelOf(name) ? t("Level {} bot", levelOf(name)) : name);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (chance) => `${(100 * chance).toFixed(0)}%`;

export const signed = (number, digits = 0) => `${number > 0 ? "+" : ""}${number.toFixed(digits)}`.replace("-", "−");
