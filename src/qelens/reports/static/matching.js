// Which of a report's segments a filter lists. workspace/listing.py does the same for the workbench.

import { BAND_WIDTH } from "./filters.js";
import { isAlarm, pairName, plainText } from "./segments.js";

const worstFirst = (a, b) => Number(a.verdict === "pass") - Number(b.verdict === "pass") || a.quality - b.quality;
const ORDERS = {
  worst: worstFirst,
  best: (a, b) => worstFirst(b, a),
  terms: (a, b) => (a.term_score ?? 101) - (b.term_score ?? 101),
  file: (a, b) => a.number - b.number,
};
const TERM_KINDS = ["aligned", "misaligned", "forbidden"];

function searchText(segment) {
  const { source, translation, id, findings } = segment;
  const expected = () => findings.filter(isAlarm).flatMap((finding) => finding.expected);
  return segment.searchText ??= [plainText(source), plainText(translation), id, ...expected()].join("\n").toLowerCase();
}

/** Only an alarm counts for its kind. */
function kindsOf(segment) {
  const listedAs = (finding) => (isAlarm(finding) || finding.kind === "out_of_kg" ? finding.kind : "remark");
  return segment.kinds ??= [...new Set(segment.findings.filter(({ kind }) => kind !== "aligned").map(listedAs))];
}

const hasTerm = (findings, term) =>
  findings.some((finding) => TERM_KINDS.includes(finding.kind) && (finding.term?.source ?? finding.source) === term);

/** The segments in order, and how many there would be for each kind of finding. */
export function matching(segments, { text, verdict, kind, file, language, order, band, term, failing, source }) {
  const query = text.trim().toLowerCase();
  const fitting = segments.filter((segment) =>
    (!verdict || segment.verdict === verdict) &&
    (!file || segment.file === file) &&
    (!language || pairName(segment.pair) === language) &&
    (!band || Math.floor(Math.min(segment.quality, 99.9) / BAND_WIDTH) === Number(band)) &&
    (!term || hasTerm(segment.findings, term)) &&
    (!failing || hasTerm(segment.findings.filter(isAlarm), failing)) &&
    (!source || plainText(segment.source).trim() === source) &&
    (!query || searchText(segment).includes(query))
  );
  const kinds = {};
  for (const segment of fitting) for (const name of kindsOf(segment)) kinds[name] = (kinds[name] ?? 0) + 1;
  const listed = kind ? fitting.filter((segment) => kindsOf(segment).includes(kind)) : fitting;
  return { listed: listed.sort(ORDERS[order] ?? worstFirst), kinds };
}
