// The job as a whole. Every figure that stands for some segments is a way to list them.

import { button, counted, element, percent, phrase, score, table, thousands } from "./dom.js";
import { BAND_WIDTH } from "./filters.js";
import { kindName } from "./segments.js";

export const tile = (label, figure, remark) =>
  element("div", {}, element("dt", {}, label), element("dd", {}, figure, " ", element("small", {}, remark)));

const tiles = ({ total, quality, term_score, alarms }) =>
  element(
    "dl.tiles.card",
    {},
    tile("Segments", thousands(total.segments)),
    tile("To review", thousands(total.review_segments), percent(total.review_segments, total.segments)),
    tile("Source words to review", thousands(total.review_words), `of ${thousands(total.words)}`),
    tile("Alarms", thousands(alarms)),
    tile("Mean quality", score(quality)),
    term_score != null && tile("Mean term score", score(term_score)),
  );

function histogram({ pass, review }, show) {
  const totals = pass.map((count, band) => count + review[band]);
  const tallest = Math.max(...totals, 1);
  const bars = totals.map((total, band) => {
    // The square root keeps a few bad segments visible beside thousands of good ones.
    const stack = element(
      "span.stack",
      { style: `height: ${100 * Math.sqrt(total / tallest)}%` },
      element("span.review", { style: `flex-grow: ${review[band]}` }),
      element("span.pass", { style: `flex-grow: ${pass[band]}` }),
    );
    const range = `${band * BAND_WIDTH}-${(band + 1) * BAND_WIDTH}`;
    const title = `Quality ${range}: ${thousands(review[band])} to review, ${thousands(pass[band])} pass`;
    return element("button", { type: "button", title, disabled: !total, onclick: () => show({ band }) }, stack);
  });
  return element(
    "section.card",
    {},
    element("h2.keyed", {}, "Quality", element("span.review", {}, "review"), element("span.pass", {}, "pass")),
    element("div.histogram", { title: "Heights follow the square root of the count" }, bars),
    element("div.axis", {}, [0, 25, 50, 75, 100].map((value) => element("span", {}, value))),
  );
}

function barCard(title, bars, show, otherwise) {
  const controls = bars.map(({ label, share, figure, filter }) =>
    button(
      "button.bar",
      () => show(filter),
      element("span.label", {}, label),
      element("span.track", {}, element("span", { style: `width: ${100 * share}%` })),
      element("span.number", {}, figure),
    )
  );
  const content = bars.length ? controls : element("p.muted", {}, otherwise);
  return element("section.card", {}, element("h2", {}, title), element("div.bars", {}, content));
}

function kindCard({ kinds }, show) {
  const bars = kinds.map(({ kind, segments }) => ({
    label: kindName(kind),
    share: segments / kinds[0].segments,
    figure: thousands(segments),
    filter: { kind },
  }));
  return barCard("Segments with each alarm", bars, show, "No segment has an alarm.");
}

function failingTermCard({ failing_terms: terms, most_listed, languages }, show) {
  const bars = terms.map(({ source, expected, failures, occurrences }) => ({
    label: [phrase(source), expected.length > 0 && element("span.muted", {}, " → ", phrase(expected[0]))],
    share: failures / terms[0].failures,
    figure: `${thousands(failures)} of ${thousands(occurrences)}`,
    filter: { failing: source },
  }));
  const cap = terms.length === most_listed ? `: the first ${thousands(most_listed)}` : "";
  const isChecked = languages.some((language) => language.has_terms);
  const otherwise = isChecked ? "No term fails." : "Terms were not checked: no graph or glossary has these languages.";
  return barCard(`Terms that fail most often${cap}`, bars, show, otherwise);
}

/** Built when first opened, as it may be long. */
function folded(title, count, content) {
  const details = element("details.card", {}, element("summary", {}, title, element("span.muted", {}, count)));
  details.addEventListener("toggle", () => details.append(element("div.folded", {}, content())), { once: true });
  return details;
}

function variedCard(subject, what, { varied, most_listed }, show) {
  const entries = varied.filter((entry) => entry.what === what);
  const row = ({ source, translations }) => [
    button("button.link", () => show(what === "term" ? { term: source } : { source }), phrase(source)),
    translations.map(({ text, count }) =>
      element("span.expected", {}, phrase(text), element("small", {}, `${count}×`))
    ),
  ];
  const count = `${entries.length === most_listed ? "the first " : ""}${thousands(entries.length)}`;
  return entries.length > 0 &&
    folded(`${subject} translated in different ways`, count, () => table(["Source", "Translations"], entries.map(row)));
}

function fileTable(files, show) {
  const row = ({ file, segments, review_segments, words, review_words }) => [
    button("button.link", () => show({ file }), file),
    ...[segments, review_segments, words, review_words].map(thousands),
  ];
  return table(["File", "#Segments", "#To review", "#Source words", "#To review"], files.map(row));
}

function languageTable(languages, show) {
  const titles = ["Language", "#Segments", "#To review", "#Alarms", "#Missing keys", "#Missing forms", "#Mean quality"];
  const row = ({ name, language, segments, review_segments, alarms, missing, missing_forms, quality }) => [
    button("button.link", () => show({ language }), name),
    ...[segments, review_segments, alarms, missing, missing_forms].map(thousands),
    quality?.toFixed(1),
  ];
  return table(titles, languages.map(row));
}

function remarks({ total, listed, languages, passed_over }) {
  const unchecked = languages.filter((language) => language.segments && !language.has_terms);
  const skipped = Object.entries(passed_over).map(([reason, count]) => `${thousands(count)} ${reason}`);
  return [
    listed < total.segments &&
    `The charts and the list have only ${thousands(listed)} of the job's ${counted(total.segments, "segment")}.`,
    unchecked.length > 0 && languages.some((language) => language.has_terms) &&
    `Terms were not checked in ${unchecked.map((language) => language.name).join(", ")}.`,
    skipped.length > 0 && `Passed over: ${skipped.join(", ")}.`,
  ].map((remark) => remark && element("p.muted.skipped", {}, remark));
}

/** `show` is given the filter that lists what was clicked. */
export function overviewCards(overview, show) {
  const { files, languages } = overview;
  const charts = [histogram(overview.histogram, show), kindCard(overview, show), failingTermCard(overview, show)];
  return [
    tiles(overview),
    element("div.cards", {}, charts),
    element(
      "div.cards.folds",
      {},
      variedCard("Terms", "term", overview, show),
      variedCard("Sources", "segment", overview, show),
      languages.length > 1 && folded("Languages", thousands(languages.length), () => languageTable(languages, show)),
      files.length > 1 && folded("Files", thousands(files.length), () => fileTable(files, show)),
    ),
    remarks(overview),
  ];
}
