// Talking to the service.

import { byId, fill } from "../dom.js";

const SECONDS_BEFORE_RETRIES = [0.3, 1, 2];

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/** A failure whose message is for the user. `status` is 0 if no answer came. */
export class Refusal extends Error {
  constructor(message, status = 422, answer = {}) {
    super(message);
    this.status = status;
    /** @type {any} */
    this.answer = answer;
  }
}

let signingIn = null;

function askForToken(refused) {
  const dialog = byId("signing-in");
  fill(dialog.querySelector(".problem"), refused && "The service refused that token. Check it, and try again.");
  dialog.querySelector("form").reset();
  dialog.showModal();
  return new Promise((resume) => {
    dialog.onclose = () => {
      sessionStorage.token = dialog.querySelector("input").value.replace(/[^!-~]/g, "");
      resume(signingIn = null);
    };
  });
}

/** Every request may be sent twice, so a lost answer or a busy service is simply waited out. */
export async function request(path, options = {}, waits = SECONDS_BEFORE_RETRIES) {
  const token = sessionStorage.token;
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 401) {
    if (token === sessionStorage.token) await (signingIn ??= askForToken(token));
    return request(path, options, waits);
  }
  if ((!response || response.status === 503) && waits.length) {
    await pause(waits[0]);
    return request(path, options, waits.slice(1));
  }
  if (!response) throw new Refusal("The service does not answer. Nothing that was confirmed is lost.", 0);
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.detail ?? `The service failed (${response.status}).`, response.status, answer);
}

export const get = async (path, query = {}) => (await request(`${path}?${new URLSearchParams(query)}`)).json();
export const send = async (method, path, body) => (await request(path, { method, body: JSON.stringify(body) })).json();

const unanswered = new Map();

/** Gives `write` a number of twelve digits. Until it is answered, the same `content` gets the same number. */
export async function numbered(content, write) {
  const key = JSON.stringify(content);
  const [drawn] = crypto.getRandomValues(new BigUint64Array(1));
  if (!unanswered.has(key)) unanswered.set(key, 1e11 + Number(drawn % BigInt(9e11)));
  const result = await write(unanswered.get(key));
  unanswered.delete(key);
  return result;
}

export const languageTags = (pair) => ({
  source_lang: pair.source_language.lang,
  target_lang: pair.target_language.lang,
});
