// What the graph knows of a term.

import { counted, element, phrase, table, thousands } from "./dom.js";
import { marks } from "./marks.js";

export const examplePair = (example, pair) =>
  example && [
    element("p.example", pair.source_language, marks(example.source)),
    element("p.example", pair.target_language, marks(example.translation)),
  ];

/** `actions` gives the controls, if any, for each translation. */
export function evidenceTable(term, pair, actions = (_translation) => null) {
  const rows = term.translations.map((known) => [
    element(`span.known.${known.status}`, {}, phrase(known.target, pair.target_language)),
    element("span.muted", {}, known.origin === "mined" ? "mined" : `${known.status}, ${known.origin}`),
    known.count ? thousands(known.count) : "",
    examplePair(known.example, pair),
    actions(known),
  ]);
  const listed = term.translations.reduce((sum, known) => sum + known.count, 0);
  return [
    rows.length > 0 &&
    element("div.translations", {}, table(["Translation", "Status", "#Segments", "Example", ""], rows)),
    term.stopped && element("p.muted", {}, "This term is not checked."),
    term.segments > 0 &&
    element(
      "p.muted",
      {},
      `The memory has this term in ${counted(term.segments, "segment")}: `,
      `${thousands(listed)} counted above, and ${thousands(term.segments - listed)} with other words or none.`,
    ),
  ];
}
