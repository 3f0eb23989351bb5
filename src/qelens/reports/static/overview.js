// The job as a whole. Every figure that stands for some segments is a way to list them.

function tiles({ total, quality, termScore, alarms }) {
  const tile = (label, figure, remark) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, figure, " ", element("small", {}, remark)));
  return element("dl.tiles.card", {},
    tile("Segments", thousands(total.segments)),
    tile("To review", thousands(total.review_segments), percent(total.review_segments, total.segments)),
    tile("Source words to review", thousands(total.review_words), `of ${thousands(total.words)}`),
    tile("Alarms", thousands(alarms.reduce((sum, [, count]) => sum + count, 0))),
    tile("Mean quality", quality.toFixed(1)),
    termScore != null && tile("Mean term score", termScore.toFixed(1)));
}

function histogram({ pass, review }, show) {
  const step = 100 / pass.length;
  const totals = pass.map((count, band) => count + review[band]);
  const tallest = Math.max(...totals);
  const bars = totals.map((total, band) => {
    const range = [band * step, (band + 1) * step];
    // The square root keeps a few bad segments visible beside thousands of good ones.
    const stack = element("span.stack", { style: `height: ${100 * Math.sqrt(total / tallest)}%` },
      element("span.review", { style: `flex-grow: ${review[band]}` }),
      element("span.pass", { style: `flex-grow: ${pass[band]}` }));
    const title = `Quality ${range.join("-")}: ${thousands(review[band])} to review, ${thousands(pass[band])} pass`;
    return element("button", { type: "button", title, disabled: !total, onclick: () => show({ range }) }, stack);
  });
  return element("section.card", {},
    element("h2.keyed", {}, "Quality", element("span.review", {}, "review"), element("span.pass", {}, "pass")),
    element("div.histogram", { title: "Heights follow the square root of the count" }, bars),
    element("div.axis", {}, [0, 25, 50, 75, 100].map((value) => element("span", {}, value))));
}

/** Rows of [label, share of the bar, figure, filter]. */
function barCard(title, rows, show) {
  const bars = rows.map(([label, share, figure, filter]) => button("button.bar", () => show(filter),
    element("span.label", {}, label),
    element("span.track", {}, element("span", { style: `width: ${100 * share}%` })),
    element("span.number", {}, figure)));
  return element("section.card", {},
    element("h2", {}, title), element("div.bars", {}, bars.length ? bars : element("p.muted", {}, "None.")));
}

function alarmCard(alarms, show) {
  const rows = alarms.map(([kind, count]) => [kindName(kind), count / alarms[0][1], thousands(count), { kind }]);
  return barCard("Alarms by kind", rows, show);
}

function failingTermCard(terms, show) {
  const rows = terms.map(({ source, expected, failures, occurrences }) => [
    [phrase(source), expected.length > 0 && element("span.muted", {}, " → ", phrase(expected[0]))],
    failures / terms[0].failures,
    `${thousands(failures)} of ${thousands(occurrences)}`,
    { term: source, failing: true },
  ]);
  return barCard("Terms that fail most often", rows, show);
}

/** Built when first opened, as it may be long. */
function folded(title, count, content) {
  const details = element("details.card", {}, element("summary", {}, title, element("span.muted", {}, count)));
  details.addEventListener("toggle", () => details.append(element("div.folded", {}, content())), { once: true });
  return details;
}

function inconsistencyTable(inconsistencies, show) {
  return table(["Source", "Translations"], inconsistencies.map(({ what, source, translations }) => [
    button("button.link", () => show(what === "term" ? { term: source } : { source }), phrase(source)),
    translations.map(([text, count]) => element("span.expected", {}, phrase(text), element("small", {}, `${count}×`))),
  ]));
}

function fileTable(files, show) {
  return table(["File", "#Segments", "#To review", "#Source words", "#To review"], files.map(([file, load]) => [
    button("button.link", () => show({ file }), file),
    ...[load.segments, load.review_segments, load.words, load.review_words].map(thousands),
  ]));
}

function languageTable(languages, show) {
  const titles = ["Language", "#Segments", "#To review", "#Alarms", "#Missing keys", "#Missing forms", "#Mean quality"];
  return table(titles, languages.map(([name, pair, totals, quality]) => [
    button("button.link", () => show({ language: pair.join(">") }), name),
    ...[totals.segments, totals.review_segments, totals.alarms, totals.missing, totals.missing_forms].map(thousands),
    quality?.toFixed(1) ?? "",
  ]));
}

function overviewCards(overview, show) {
  const { inconsistencies, files, languages, passedOver } = overview;
  const skipped = passedOver.map(([reason, count]) => `${thousands(count)} ${reason}`).join(", ");
  const varied = (subject, what) => {
    const entries = inconsistencies.filter((entry) => entry.what === what);
    return entries.length > 0 &&
      folded(`${subject} translated in different ways`, thousands(entries.length), () => inconsistencyTable(entries, show));
  };
  return [
    tiles(overview),
    element("div.cards", {},
      histogram(overview.histogram, show), alarmCard(overview.alarms, show), failingTermCard(overview.failingTerms, show)),
    element("div.cards.folds", {},
      varied("Terms", "term"), varied("Sources", "segment"),
      languages.length > 1 && folded("Languages", thousands(languages.length), () => languageTable(languages, show)),
      files.length > 1 && folded("Files", thousands(files.length), () => fileTable(files, show))),
    skipped && element("p.muted.skipped", {}, `Passed over: ${skipped}.`),
  ];
}
