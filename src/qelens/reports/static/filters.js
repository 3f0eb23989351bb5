// The controls above a list of segments. They only show the address, and change it.

import { go, place } from "./address.js";
import { byId, fill, phrase, refill, thousands } from "./dom.js";
import { kindName, pairLabel } from "./segments.js";

export const BAND_WIDTH = 5;

const form = byId("filters");
const fields = [...form.elements].filter((field) => field.matches("input, select"));
// What only the overview's links set.
const SUBJECTS = ["band", "term", "failing", "source"];

/** The address's filter, with the controls' defaults. */
export function currentFilter() {
  const here = place();
  const chosen = fields.map((field) => [field.name, here[field.name] ?? field.dataset.default ?? ""]);
  return Object.fromEntries([...chosen, ...SUBJECTS.map((name) => [name, here[name] ?? ""])]);
}

function choices(select, any, options, chosen) {
  // The address may name a choice that has no segment now. The control must still show it.
  const all = chosen && !options.has(chosen) ? new Map([...options, [chosen, `${chosen} (0)`]]) : options;
  const content = () => [new Option(any, ""), [...all].map(([value, label]) => new Option(label, value))];
  refill(select, [...all].flat(), content);
  return all.size;
}

/** `kinds` counts the segments of each kind that the other controls let through. */
export function drawFilters({ kinds, files, languages, count }) {
  const filter = currentFilter();
  const { kind, file, language } = form.elements;
  const named = (values, label) => new Map(values.map((value) => [value, label(value)]));
  const kindChoices = named(Object.keys(kinds).sort(), (name) => `${kindName(name)} (${thousands(kinds[name])})`);
  choices(kind, "Any finding", kindChoices, filter.kind);
  file.hidden = choices(file, "All files", named(files, String), filter.file) < 2 && !filter.file;
  const pairs = named(languages, pairLabel);
  language.hidden = choices(language, "All languages", pairs, filter.language) < 2 && !filter.language;
  for (const field of fields) if (field.value !== filter[field.name]) field.value = filter[field.name];

  const band = filter.band && `quality ${filter.band * BAND_WIDTH}-${filter.band * BAND_WIDTH + BAND_WIDTH}`;
  const subject = band || filter.term || filter.failing || filter.source;
  const isSet = (field) => field.name !== "order" && field.value !== (field.dataset.default ?? "");
  refill(form.elements.clear, [subject], () => ["Clear", subject && [": ", phrase(subject)]]);
  form.elements.clear.hidden = !subject && !fields.some(isSet);
  fill(form.elements.count, count);
}

export function focusSearch() {
  form.elements.text.select();
  form.elements.text.focus();
}

form.oninput = ({ target }) => {
  const here = place();
  const value = target.value === target.dataset.default ? "" : target.value;
  // One word typed is one step back.
  go({ ...here, segment: "", [target.name]: value }, { quietly: target.name === "text" && Boolean(here.text) });
};
// The letter keys are shortcuts again once a choice has been made with the pointer, or confirmed.
form.onkeydown = (event) => {
  const leaves = event.key === "Escape" || (event.key === "Enter" && event.target.matches("input"));
  if (!leaves || event.isComposing) return;
  event.preventDefault();
  event.target.blur();
};
form.onpointerdown = ({ target }) =>
  target.matches("select") && target.addEventListener("change", () => target.blur(), { once: true });
form.elements.clear.onclick = () => {
  const { view, job, order } = place();
  go({ view, job, order });
};
