// A text with its findings marked.

import { element } from "./dom.js";
import { isAlarm, plainText } from "./segments.js";

export function markClass(finding) {
  if (isAlarm(finding)) return finding.kind === "misaligned" ? "misaligned" : "alarm";
  return { aligned: "aligned", out_of_kg: "unknown" }[finding.kind] ?? "info";
}

/** A finding that recurs in a segment is marked each time, under the index of its first time. */
export function marks(runs, findings = []) {
  const nodes = [];
  let code = null;
  for (const run of runs) {
    const finding = findings[run.finding];
    const properties = finding && { title: finding.message, "data-finding": findings.indexOf(finding) };
    const node = finding ? element(`mark.${markClass(finding)}`, properties, run.text) : (run.text ?? run);
    if (run.code && !code) nodes.push(code = element("bdi.code", { dir: "ltr" }));
    if (!run.code) code = null;
    if (code) code.append(node);
    else nodes.push(node);
  }
  return nodes;
}

export const markedText = (runs, language, findings) =>
  element(plainText(runs).trim() ? "p.text" : "p.text.blank", language, marks(runs, findings));

/** Pointing at a mark or a finding lights up its counterparts. Clicking either leads to the other. */
export function linkMarks(card) {
  const light = (chosen) => {
    for (const mark of card.querySelectorAll(".text mark")) {
      mark.classList.toggle("lit", mark.dataset.finding === chosen);
    }
  };
  const findingAt = (event) => event.target.closest("[data-finding]")?.dataset.finding;
  card.onpointerover = (event) => light(findingAt(event));
  card.addEventListener("focusin", (event) => light(findingAt(event)));
  card.onpointerleave = () => light(null);
  card.addEventListener("click", (event) => {
    const own = `[data-finding="${findingAt(event)}"]`;
    if (event.target.matches("mark")) card.querySelector(`button${own}, ${own} [aria-expanded]`)?.click();
    else if (event.target.matches(".kind")) card.querySelector(`mark${own}`)?.scrollIntoView({ block: "center" });
  });
  return card;
}
