// Deciding on a term, and undoing it. The page hears of either as a "decided" event.

const DECISIONS = {
  admitted: ["Accept a translation", "Accepted", "It will count as right, beside the term's other translations."],
  preferred: ["Add a term", "Added", "A segment that has the term will raise an alarm unless it has a known translation."],
  forbidden: ["Forbid a translation", "Forbade", "It will raise an alarm wherever it translates this term."],
};

const undoable = JSON.parse(sessionStorage.undoable ?? "[]");

function announce(text) {
  sessionStorage.undoable = JSON.stringify(undoable);
  const last = undoable.at(-1);
  say([
    element("span", {}, isolatingQuotes(text)),
    last && element("button", { type: "button", onclick: undo, title: last.text }, last.text === text ? "Undo" : "Undo the one before"),
  ]);
  document.dispatchEvent(new Event("decided"));
}

async function decide(path, term, languages, text) {
  const { decision } = await post(path, { ...term, ...tags(languages) });
  undoable.push({ decision, text });
  announce(text);
}

async function undo() {
  const last = undoable.pop();
  if (!last) return;
  await request(`decisions/${last.decision}`, { method: "DELETE" });
  announce(`Undone: ${last.text}`);
}

const stopChecking = (source, languages) => decide("terms/reject", { source }, languages, `Stopped checking “${source}”.`);
const resumeChecking = (source, languages) => decide("terms/resume", { source }, languages, `“${source}” is checked again.`);
const withdraw = ({ source, target }, languages) =>
  decide("terms/reject", { source, target }, languages, `Withdrew “${target}” for “${source}”.`);
const keepAsItIs = (source, languages) =>
  decide("terms", { source, status: "do-not-translate" }, languages, `“${source}” stays untranslated.`);
const settle = (term, languages) =>
  decide("terms", term, languages, `${DECISIONS[term.status][1]} “${term.target}” for “${term.source}”.`);

/** A text whose words, when selected, go into `field`. */
function pickable(text, language, field) {
  const node = element("p.text", language, text);
  node.onpointerup = () => {
    const words = String(getSelection()).trim();
    if (words) field.value = words;
  };
  return node;
}

/** Lets the user confirm or complete both sides of a term. `texts` are a source and a translation to pick from. */
function askAndSettle({ source, target, status, queued }, languages, texts) {
  const dialog = byId("deciding");
  const fields = dialog.querySelector("form").elements;
  const [title, , effect] = DECISIONS[status];
  fill(dialog.querySelector("h1"), title);
  fill(dialog.querySelector(".effect"), effect);
  fill(dialog.querySelector(".problem"));
  fill(dialog.querySelector(".context"), texts && [
    pickable(texts[0], languages.sourceLanguage, fields.source),
    pickable(texts[1], languages.targetLanguage, fields.target),
    element("small.muted", {}, "Select words here, or type them below."),
  ]);
  fields.source.value = source ?? "";
  fields.target.value = target ?? "";
  dialog.querySelector(".cancel").onclick = () => dialog.close();
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    settle({ source: fields.source.value.trim(), target: fields.target.value.trim(), status, queued }, languages)
      .then(() => dialog.close(), (error) => fill(dialog.querySelector(".problem"), error.message));
  };
  dialog.showModal();
  (source ? fields.target : fields.source).select();
}

function keyed(key, label, onclick) {
  const control = button("button", onclick, label);
  control.dataset.key = key;
  return control;
}

const isStopped = (terms) => terms.some((term) => term.status === "rejected" && !term.target);

/** The term that an `added` alarm is about: the commonest one, still checked, that these words translate. */
async function sourceBehind(translation, languages) {
  const { entries } = await get("terms/sources", { translation, ...tags(languages) });
  const terms = entries.find((entry) => !isStopped(entry));
  if (!terms) throw new Refusal("No term of the graph is behind this alarm.");
  return terms[0].source;
}

/** What a reviewer can do about a finding. */
function findingActions(finding, segment) {
  const { kind, translation: target } = finding;
  if (!["aligned", "misaligned", "forbidden", "out_of_kg", "added"].includes(kind)) return null;
  const source = finding.evidence[0]?.source || finding.source;
  const texts = [plainText(segment.source), plainText(segment.translation)];
  const ask = (status) => () => askAndSettle({ source, target, status }, segment, texts);
  return element("span.actions.needs-graph", {},
    kind !== "aligned" && keyed("a", "Accept…", ask("admitted")),
    kind !== "forbidden" && keyed("f", "Forbid…", ask("forbidden")),
    (source || kind === "added") && keyed("s", "Stop checking", async () =>
      stopChecking(source ?? await sourceBehind(target, segment), segment)));
}

document.addEventListener("keydown", (event) => {
  if (!isShortcut(event) || event.repeat || document.querySelector("dialog[open]")) return;
  if (event.key === "u") undo();
  if (!["a", "f", "s"].includes(event.key)) return;
  event.preventDefault();
  const scope = event.target.closest("li, .entry") ?? event.target.closest(".segment")?.querySelector("li:has(.actions)");
  scope?.querySelector(`[data-key=${event.key}]`)?.click();
});
