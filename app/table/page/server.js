// Requests to the server. What it refuses is thrown as a `Refusal`.

import { learn, t } from "./language.js";

const MOST_BYTES = 1_000_000;

export class Refusal extends Error {}

function accepted(answer) {
  learn(answer.translations);
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

function explained(error) {
  if (error.name === "AbortError" || error instanceof Refusal) throw error;
  throw new Refusal(t("The server does not answer. Start paiju serve, and reload the page."));
}

async function post(path, content, signal) {
  const body = content instanceof Blob ? content : new Blob([JSON.stringify(content)]);
  if (body.size > MOST_BYTES) {
    throw new Refusal(t("That is larger than the limit of {} bytes.", MOST_BYTES.toLocaleString("en")));
  }
  const response = await fetch(`internal/${path}`, { method: "POST", body, signal });
  if (response.status >= 500) throw new Refusal(t("The server failed. Its terminal says why."));
  return response;
}

/** `content` is an object, or a file that goes as it is. */
export const ask = (path, content = {}, signal) =>
  post(path, content, signal)
    .then((response) => response.json())
    .then(accepted, explained);

/** The reports of a search. Aborting the signal stops it on the server too. */
export async function* follow(path, content, signal) {
  const response = await post(path, content, signal).catch(explained);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(explained);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines.filter(Boolean)) yield accepted(JSON.parse(line));
  }
}
