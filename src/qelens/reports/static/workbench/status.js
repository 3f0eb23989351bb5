// Telling the user what came of an action.

import { button, byId, element, fill, quoting } from "../dom.js";
import { Refusal } from "./service.js";

const SECONDS_SHOWN = 6;
const status = byId("status");
// Either hides the message that is shown, or shows that work is slow. Any later message ends it.
let timer;

export function hush() {
  clearTimeout(timer);
  fill(status);
}

function show(style, text, controls) {
  hush();
  const close = element("button.link", { type: "button", onclick: hush, "aria-label": "Close this message" }, "✕");
  fill(status, element("span", {}, quoting(text)), controls, close).className = style;
}

export function say(text, ...controls) {
  show("", text, controls);
  timer = setTimeout(hush, 1000 * SECONDS_SHOWN);
}

export const warn = (text, ...controls) => show("failed", text, controls);

/** Says `text` if `work` is slow, until it ends or says something itself. */
export async function announcing(text, work) {
  hush();
  const slow = timer = setTimeout(() => show("waiting", text, element("progress")), 300);
  try {
    return await work();
  } finally {
    clearTimeout(slow);
    if (status.className === "waiting") hush();
  }
}

/** A button that a key presses too. */
export function keyed(key, label, onclick, selector = "button") {
  const control = button(selector, onclick, label, element("kbd", { "aria-hidden": true }, key));
  control.dataset.key = key;
  return control;
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  warn(event.reason.message);
});
