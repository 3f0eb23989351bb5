// One segment: its scores, both texts, and its findings with the evidence for each term.

import { button, counted, element, fill, phrase, quoting, score } from "./dom.js";
import { evidenceTable } from "./evidence.js";
import { linkMarks, markClass, markedText } from "./marks.js";
import { isAlarm, kindName } from "./segments.js";

const MOST_ALIGNED_CHIPS = 5;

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

export const findingSummary = (finding, ...more) => [
  element(
    `span.kind.${markClass(finding)}`,
    {},
    `${kindName(finding.kind)} · ${finding.dismissed ? "dismissed" : finding.severity}`,
  ),
  element("span.message", {}, quoting(finding.message), " ", more),
];

function findingLine(finding, segment, actions) {
  const line = element("li.finding", { tabIndex: -1, "data-finding": segment.findings.indexOf(finding) });
  const evidence = () => evidenceTable(finding.term, segment.pair);
  const more = finding.term && discloser("button.link", "evidence", line, evidence);
  return fill(line, findingSummary(finding, more), actions(finding, segment));
}

/** The terms that raise no alarm, on one line. */
function termLine(findings, segment, actions) {
  const line = element("li.terms");
  const chips = findings.map((finding) => {
    const words = [phrase(finding.source, segment.pair.source_language)];
    if (finding.translation) words.push(" → ", phrase(finding.translation, segment.pair.target_language));
    const chip = discloser(`button.chip.${markClass(finding)}`, words, line, () => [
      finding.kind !== "aligned" && element("p", {}, quoting(finding.message)),
      finding.term && evidenceTable(finding.term, segment.pair),
      actions(finding, segment),
    ]);
    chip.dataset.finding = segment.findings.indexOf(finding);
    return chip;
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

/** `actions` gives the controls, if any, that the page offers on a finding. */
export function findingList(segment, actions = (_finding, _segment) => null) {
  const findings = [...new Set(segment.findings)];
  const isQuiet = (finding) =>
    !isAlarm(finding) && !finding.dismissed && ["aligned", "misaligned", "out_of_kg"].includes(finding.kind);
  const terms = findings.filter(isQuiet);
  return findings.length > 0 && element(
    "ul.findings",
    {},
    findings.filter((finding) => !isQuiet(finding)).map((finding) => findingLine(finding, segment, actions)),
    terms.length > 0 && termLine(terms, segment, actions),
  );
}

/** `word` says where the segment stands, if there is more to that than its verdict. */
export function scoreColumn({ verdict, quality, term_score, effort }, word = verdict) {
  return element(
    `div.scores.${word}`,
    {},
    element("strong", { title: "Quality, 0-100" }, score(quality)),
    element("span.verdict", {}, word),
    term_score != null && element("small", { title: "Term score, 0-100" }, `terms ${Math.floor(term_score)}`),
    effort != null && element("small", { title: "Predicted HTER" }, `effort ${effort.toFixed(2)}`),
  );
}

/** `hasLanguages` is whether the job has more than one pair. */
export function placeLine({ file, line, id, pair, notes = [], max_length }, hasLanguages) {
  return file && element(
    "p.place",
    {},
    phrase(line ? `${file}:${line}` : file),
    id != null && [" · id ", phrase(id)],
    hasLanguages && [" · ", element("b", {}, pair.target_language.lang)],
    max_length != null && ` · at most ${counted(max_length, "character")}`,
    notes.map((note) => element("span.remark", { title: "The developer's note" }, phrase(note))),
  );
}

export const sourceText = ({ source, pair, findings }) => markedText(source, pair.source_language, findings);
export const targetText = ({ translation, pair, findings }) => markedText(translation, pair.target_language, findings);

export const segmentCard = (segment, { actions = undefined, hasLanguages = false }) =>
  linkMarks(element(
    "article.segment",
    { tabIndex: -1, "data-number": segment.number },
    scoreColumn(segment),
    placeLine(segment, hasLanguages),
    sourceText(segment),
    targetText(segment),
    findingList(segment, actions),
  ));

export const toggleEvidence = (card) => card?.querySelector("[aria-expanded]:not([hidden])")?.click();

/** A paragraph may be taller than the window. Then its first marked error counts for more than its start. */
export function bringIntoView(card) {
  card.scrollIntoView({ block: "nearest" });
  [...card.querySelectorAll(".text")].map((text) => text.querySelector("mark.alarm, mark.misaligned"))
    .findLast(Boolean)?.scrollIntoView({ block: "nearest" });
}
