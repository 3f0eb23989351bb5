// Segments and findings, as reports/views.py sends them.

export const kindName = (kind) => (kind === "out_of_kg" ? "out of KG" : kind.replace("_", " "));
export const isAlarm = (finding) => finding.severity !== "none" && finding.severity !== "info";
export const plainText = (runs) => runs.map((run) => run.text ?? run).join("");

/** Each segment with its file, its pair and its findings, which are sent once for all. */
export function segmentsIn({ files, pairs, terms, findings, segments }) {
  const whole = findings.map((finding) => ({
    source: "",
    translation: "",
    expected: [],
    ...finding,
    term: terms[finding.term],
  }));
  for (const segment of segments) {
    segment.file = files[segment.file];
    segment.pair = pairs[segment.pair];
    segment.findings = segment.findings.map((index) => whole[index]);
  }
  return segments;
}

/** A pair of languages as an address has it. */
export const pairName = (pair) => `${pair.source_language.lang}>${pair.target_language.lang}`;
export const pairLabel = (name) => name.replace(">", " → ");
