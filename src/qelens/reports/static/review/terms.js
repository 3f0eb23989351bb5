// Searching the graph, and working through the queue of unknown terms.

function entryCard(source, remark, languages, actions, ...content) {
  return element("article.entry.card", { tabIndex: -1 },
    element("div.row", {},
      element("h1", {}, phrase(source || "(any source)", languages.sourceLanguage), " ", element("small.muted", {}, remark)),
      element("span.actions", {}, actions)),
    content);
}

function termCard(terms, languages) {
  const { source, type } = terms[0];
  const stopped = isStopped(terms);
  const translationActions = (term) => {
    const change = (status) => () => settle({ source, target: term.target, status }, languages);
    const isAccepted = term.status === "preferred" || term.status === "admitted";
    return term.target && element("span.actions", {},
      !isAccepted && button("button", change("admitted"), "Accept"),
      term.status !== "forbidden" && button("button", change("forbidden"), "Forbid"),
      term.status !== "rejected" && button("button", () => withdraw(term, languages), "Withdraw"));
  };
  const actions = source && [
    button("button", () => askAndSettle({ source, status: "admitted" }, languages), "Add a translation…"),
    stopped
      ? button("button", () => resumeChecking(source, languages), "Resume checking")
      : button("button", () => stopChecking(source, languages), "Stop checking"),
  ];
  const remark = stopped ? "not checked" : type;
  return entryCard(source, remark, languages, actions, evidenceTable(terms, languages, translationActions));
}

function pendingCard(term, languages) {
  const { source, suggestion: target } = term;
  const texts = [term.example_source, term.example_translation];
  const actions = [
    keyed("a", "Accept…", () => askAndSettle({ source, target, status: "admitted", queued: source }, languages, texts)),
    button("button", () => keepAsItIs(source, languages), "Do not translate"),
    keyed("s", "Not a term", () => stopChecking(source, languages)),
  ];
  const remark = [
    target && element("span.expected", {}, phrase(target, languages.targetLanguage), element("small", {}, "suggested")),
    ` seen ${counted(term.count, "time")}`,
  ];
  return entryCard(source, remark, languages, actions, element("div.pair", {}, examplePair(term, languages)));
}

const refreshTerms = latestOnly(0.15,
  () => get("terms/search", { text: byId("search").elements.text.value.trim(), ...tags(chosenLanguages()) }),
  ({ entries }) => fill(byId("entries"), entries.map((terms) => termCard(terms, chosenLanguages()))));

const refreshQueue = latestOnly(0, () => get("pending", tags(chosenLanguages())), ({ pending, recording }) => {
  byId("not-recording").hidden = recording;
  const list = byId("pending");
  // The next term takes the place of the one just decided, so that the keyboard can go straight on.
  const place = [...list.children].findIndex((card) => card.contains(document.activeElement));
  fill(list, pending.map((term) => pendingCard(term, chosenLanguages())));
  list.children[Math.min(Math.max(place, 0), pending.length - 1)]?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const direction = { j: "nextElementSibling", k: "previousElementSibling" }[event.key];
  if (direction && isShortcut(event)) event.target.closest(".entry")?.[direction]?.focus();
});
byId("search").oninput = refreshTerms;
byId("search").onsubmit = (event) => event.preventDefault();
byId("new-term").onclick = () => askAndSettle({ status: "preferred" }, chosenLanguages());
