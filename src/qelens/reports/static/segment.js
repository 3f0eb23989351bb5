// One segment: both texts with their spans marked, the findings, and the evidence for each term.

const MOST_ALIGNED_CHIPS = 5;

const kindName = (kind) => (kind === "out_of_kg" ? "out of KG" : kind.replace("_", " "));
const isAlarm = (finding) => finding.severity !== "none" && finding.severity !== "info";
const plainText = (runs) => runs.map((run) => (Array.isArray(run) ? run[0] : run)).join("");

/** The segments that `segment_data` in html.py packed. */
function unpack({ origins, terms, notes, rows }) {
  const findings = notes.map(([kind, severity, message, source, translation, expected, term]) => (
    { kind, severity, message, source, translation, expected, evidence: terms[term] ?? [] }
  ));
  return rows.map(([[number, origin, line, id, remarks = [], maxLength], [verdict, quality, termScore, effort], source, translation, found]) => {
    const [file, sourceLanguage, targetLanguage] = origins[origin];
    return {
      number, file, line, id, remarks, maxLength, sourceLanguage, targetLanguage, verdict, quality, termScore, effort,
      source, translation, findings: found.map((index) => findings[index]),
    };
  });
}

function markClass(finding) {
  if (isAlarm(finding)) return finding.kind === "misaligned" ? "misaligned" : "alarm";
  return { aligned: "aligned", out_of_kg: "unknown" }[finding.kind] ?? "info";
}

/** Ties a node to a finding, so that pointing at one of them lights up the others. */
function linked(node, index) {
  node.dataset.finding = index;
  return node;
}

function markedText(runs, findings, language) {
  const nodes = runs.map((run) => {
    if (!Array.isArray(run)) return run;
    const [text, index] = run;
    const finding = findings[index];
    return linked(element(`mark.${markClass(finding)}`, { title: finding.message }, text), findings.indexOf(finding));
  });
  return element(plainText(runs).trim() ? "p.text" : "p.text.blank", language, nodes);
}

function termStanding({ status, origin, target }) {
  if (status === "rejected" && !target) return "not checked";
  return origin === "mined" ? "mined" : `${status}, ${origin}`;
}

function examplePair(term, { sourceLanguage, targetLanguage }) {
  return term.example_source && [
    element("p.example", sourceLanguage, term.example_source),
    element("p.example", targetLanguage, term.example_translation),
  ];
}

/** `actions` gives the controls, if any, for each translation. */
function evidenceTable(terms, languages, actions = () => null) {
  const rows = terms.map((term) => [
    element(`span.known.${term.status}`, {}, phrase(term.target || term.source, languages.targetLanguage)),
    element("span.muted", {}, termStanding(term)),
    term.count ? thousands(term.count) : "",
    examplePair(term, languages),
    actions(term),
  ]);
  const mined = terms.find((term) => term.reliability != null);
  const listed = terms.reduce((sum, term) => sum + term.count, 0);
  return [
    element("div.translations", {}, table(["Translation", "Status", "#Segments", "Example", ""], rows)),
    mined && element("p.muted", {},
      `The memory has this term in ${counted(mined.segments, "segment")}: `,
      `${thousands(listed)} counted above, and ${thousands(mined.segments - listed)} with other words or none.`),
  ];
}

/** A message quotes the user's words, which may run right to left. */
const isolatingQuotes = (message) =>
  message.split(/(?<=“)([^“”]*)(?=”)/).map((part, index) => (index % 2 ? element("strong", {}, phrase(part)) : part));

/** A button that shows or hides `content` at the end of `holder`, in place of what another one showed there. */
function discloser(selector, label, holder, content) {
  const control = button(selector, () => {
    const open = control.ariaExpanded !== "true";
    for (const other of holder.querySelectorAll("[aria-expanded]")) other.ariaExpanded = "false";
    holder.querySelector(".evidence")?.remove();
    control.ariaExpanded = open;
    if (open) holder.append(element("div.evidence", {}, content()));
  }, label);
  control.ariaExpanded = "false";
  return control;
}

function findingLine([index, finding], segment, actions) {
  const line = element("li.finding");
  return linked(fill(line,
    element(`span.kind.${markClass(finding)}`, {}, `${kindName(finding.kind)} · ${finding.severity}`),
    element("span.message", {}, isolatingQuotes(finding.message), " ", finding.evidence.length > 0 &&
      discloser("button.link", "evidence", line, () => evidenceTable(finding.evidence, segment))),
    actions(finding, segment)), index);
}

/** The terms that raise no alarm, on one line. */
function termLine(entries, segment, actions) {
  const line = element("li.terms");
  const chips = entries.map(([index, finding]) => {
    const words = [phrase(finding.source, segment.sourceLanguage)];
    if (finding.translation) words.push(" → ", phrase(finding.translation, segment.targetLanguage));
    const content = () => [
      finding.kind !== "aligned" && element("p", {}, isolatingQuotes(finding.message)),
      finding.evidence.length > 0 && evidenceTable(finding.evidence, segment),
      actions(finding, segment),
    ];
    return linked(discloser(`button.chip.${markClass(finding)}`, words, line, content), index);
  });
  const aligned = chips.filter((chip) => chip.matches(".aligned"));
  if (aligned.length <= MOST_ALIGNED_CHIPS) return fill(line, chips);
  const unfold = button("button.chip.aligned", () => {
    for (const chip of aligned) chip.hidden = false;
    unfold.remove();
    aligned[0].focus();
  }, `${aligned.length} aligned terms…`);
  for (const chip of aligned) chip.hidden = true;
  return fill(line, chips, unfold);
}

function scoreColumn({ verdict, quality, termScore, effort }) {
  return element(`div.scores.${verdict}`, {},
    element("strong", { title: "Quality, 0-100" }, Math.round(quality)),
    element("span.verdict", {}, verdict),
    termScore != null && element("small", { title: "Term score, 0-100" }, `terms ${Math.round(termScore)}`),
    effort != null && element("small", { title: "Predicted HTER" }, `effort ${effort.toFixed(2)}`));
}

function placeLine({ file, line, id, remarks, maxLength }) {
  const place = file && (line ? `${file}:${line}` : file);
  return place && element("p.place", {}, phrase(place), id != null && [" · id ", phrase(String(id))],
    maxLength != null && ` · at most ${counted(maxLength, "character")}`,
    remarks.map((remark) => element("span.remark", { title: "The developer's note" }, phrase(remark))));
}

/** `actions` gives the controls, if any, that the page offers on a finding. */
function segmentCard(segment, actions = () => null) {
  // A finding that recurs in a segment is marked each time, but listed once.
  const entries = [...new Set(segment.findings)].map((finding) => [segment.findings.indexOf(finding), finding]);
  const isQuiet = ([, finding]) => !isAlarm(finding) && ["aligned", "misaligned", "out_of_kg"].includes(finding.kind);
  const terms = entries.filter(isQuiet);
  const card = element("article.segment", { tabIndex: -1 },
    scoreColumn(segment),
    placeLine(segment),
    markedText(segment.source, segment.findings, segment.sourceLanguage),
    markedText(segment.translation, segment.findings, segment.targetLanguage),
    entries.length > 0 && element("ul.findings", {},
      entries.filter((entry) => !isQuiet(entry)).map((entry) => findingLine(entry, segment, actions)),
      terms.length > 0 && termLine(terms, segment, actions)));
  const light = (chosen) => {
    for (const mark of card.querySelectorAll(".text mark")) mark.classList.toggle("lit", mark.dataset.finding === chosen);
  };
  card.onpointerover = (event) => light(event.target.closest("[data-finding]")?.dataset.finding);
  card.onclick = ({ target }) => {
    const control = `[data-finding="${target.dataset.finding}"]`;
    if (target.matches("mark")) card.querySelector(`button${control}, ${control} [aria-expanded]`)?.click();
  };
  card.onpointerleave = () => light(null);
  card.dataset.number = segment.number;
  return card;
}
