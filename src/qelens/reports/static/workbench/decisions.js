// Deciding on a term.

import { byId, element, fill, quoting } from "../dom.js";
import { evidenceTable } from "../evidence.js";
import { markedText } from "../marks.js";
import { plainText } from "../segments.js";
import { state } from "./state.js";
import { keyed } from "./status.js";
import { decide } from "./writes.js";

const DECISIONS = {
  admitted: {
    title: "Accept a translation",
    done: "Accepted",
    effect: "It will count as right in every job, beside the term's other translations.",
  },
  preferred: {
    title: "Prescribe a translation",
    done: "Prescribed",
    effect: "In every job, a segment that has the term will raise an alarm unless it has a known translation.",
  },
  forbidden: {
    title: "Forbid a translation",
    done: "Forbade",
    effect: "It will raise an alarm in every job, wherever it translates this term.",
  },
};

// A term that the page has seen no decision on has the empty version.
const seen = ({ source, version = "" }) => ({ source, version });

export const stopChecking = (term, pair) =>
  decide("terms/reject", seen(term), pair, `Stopped checking “${term.source}”.`);
export const resumeChecking = (term, pair) =>
  decide("terms/resume", seen(term), pair, `Resumed checking “${term.source}”.`);
export const withdraw = (term, target, pair) =>
  decide("terms/reject", { ...seen(term), target }, pair, `Withdrew “${target}” for “${term.source}”.`);
export const keepUntranslated = (term, pair) =>
  decide("terms", { ...seen(term), status: "do-not-translate" }, pair, `Kept “${term.source}” untranslated.`);
export const settle = (term, fields, pair) =>
  decide(
    "terms",
    { ...seen(term), ...fields },
    pair,
    `${DECISIONS[fields.status].done} “${fields.target}” for “${term.source}”.`,
  );

/** A text whose words, when selected, go into `field`. */
function pickable(runs, language, field) {
  const node = markedText(runs, language);
  node.onpointerup = () => field.value = String(getSelection()).trim() || field.value;
  return node;
}

/** Lets the user confirm or complete both sides. `example` is a source and a translation to pick from. */
export function askAndSettle({ term = { source: "" }, target = "", status, queued = "", pair, example = null }) {
  const dialog = byId("deciding");
  const form = dialog.querySelector("form");
  const { source: sourceField, target: targetField } = form.elements;
  const problem = fill(form.querySelector(".problem"));
  const newer = fill(form.querySelector(".newer"));
  fill(form.querySelector("h1"), DECISIONS[status].title);
  fill(form.querySelector(".effect"), DECISIONS[status].effect);
  fill(
    form.querySelector(".context"),
    example && [
      pickable(example.source, pair.source_language, sourceField),
      pickable(example.translation, pair.target_language, targetField),
      element("small.muted", {}, "Select words here, or type them below."),
    ],
  );
  sourceField.value = term.source;
  targetField.value = target ?? "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    const source = sourceField.value.trim();
    const seenIn = example && status !== "preferred" ? plainText(example.translation) : null;
    const fields = { target: targetField.value.trim(), status, queued, seen_in: seenIn };
    try {
      if (await settle(source === term.source ? term : { source }, fields, pair)) dialog.close();
    } catch (error) {
      if (!dialog.open) throw error;
      const current = error.answer?.term;
      fill(problem, quoting(error.message), current && " This is how it stands. Save again to add yours.");
      fill(newer, current && evidenceTable(current, pair));
      if (current) term = { ...current, source };
    }
  };
  dialog.showModal();
  (term.source ? targetField : sourceField).select();
  (term.source ? targetField : sourceField).focus();
}

/** What a reviewer can decide about the term behind a finding. */
export function termControls(finding, segment) {
  const { kind, source, translation: target } = finding;
  const term = finding.term ?? (kind === "out_of_kg" ? { source } : null);
  if (!term || !state.about.has_graph) return [];
  const { pair } = segment;
  // Words that were added translate something else, if they are right.
  const ask = (status) => () =>
    askAndSettle({ term: kind === "added" ? undefined : term, target, status, pair, example: segment });
  return [
    kind !== "aligned" && keyed("a", "Accept…", ask("admitted")),
    kind === "out_of_kg" && keyed("p", "Prescribe…", ask("preferred")),
    kind !== "forbidden" && keyed("f", "Forbid…", ask("forbidden")),
    keyed("s", "Stop checking", () => stopChecking(term, pair)),
  ];
}
