// The views that are about a pair of languages: trying a text, searching the graph, and the queue of unknown terms.

import { go, place } from "../address.js";
import { segmentCard } from "../card.js";
import { button, byId, counted, element, phrase, refill } from "../dom.js";
import { evidenceTable, examplePair } from "../evidence.js";
import { segmentsIn } from "../segments.js";
import {
  askAndSettle,
  keepUntranslated,
  resumeChecking,
  settle,
  stopChecking,
  termControls,
  withdraw,
} from "./decisions.js";
import { get, pause, send } from "./service.js";
import { state, unlessSame, update } from "./state.js";
import { keyed, say } from "./status.js";

const SECONDS_OF_PAUSE = 0.12;
const typing = byId("typing");
const search = byId("search");

/** The address's pair, or else the service's first. */
export const chosenPair = () => place().pair ?? state.about.pairs[0]?.join(">") ?? ">";

function chosenTags() {
  const [source_lang, target_lang] = chosenPair().split(">");
  return { source_lang, target_lang };
}

/** Fetches once typing has paused, and again when the graph has changed. */
const loader = (inputs, fetchContent) => async (isCurrent) => {
  const key = JSON.stringify([chosenPair(), inputs(), state.about.signature]);
  if (state.content?.key === key) return;
  if (state.content && !state.busy) await pause(SECONDS_OF_PAUSE);
  const fetched = isCurrent() && await fetchContent(inputs());
  if (isCurrent()) update({ content: { ...fetched, key } });
};

async function preview({ source, translation }) {
  if (!source.trim() || !translation.trim()) return {};
  try {
    const views = await send("POST", "preview", { segments: [{ source, translation }], ...chosenTags() });
    return { segment: segmentsIn(views)[0] };
  } catch (error) {
    return { problem: error.message };
  }
}

export const trying = {
  load: loader(() => Object.fromEntries(new FormData(typing)), preview),
  draw() {
    const { segment, problem } = state.content;
    const controls = (finding) => element("span.actions", {}, termControls(finding, segment));
    const content =
      () => [segment && segmentCard(segment, { actions: controls }), problem && element("p.card.bad", {}, problem)];
    refill(byId("preview"), [state.content], content);
  },
};

function entryCard(source, remark, pair, actions, ...content) {
  const title = [phrase(source || "(any source)", pair.source_language), " ", element("small.muted", {}, remark)];
  return element(
    "article.entry.card",
    { tabIndex: -1, "data-source": source },
    element("div.row", {}, element("h1", {}, title), element("span.actions", {}, actions)),
    content,
  );
}

function pager({ more }) {
  const page = Number(place().page ?? 1);
  const turn = (label, to, enabled) => {
    const control = button("button.paging", () => {
      go({ ...place(), page: to > 1 ? to : "", term: "" });
      scrollTo(0, 0);
    }, label);
    return Object.assign(control, { disabled: !enabled });
  };
  return (more || page > 1) &&
    element("nav.pager", {}, turn("Previous", page - 1, page > 1), `Page ${page}`, turn("Next", page + 1, more));
}

function termCard(term, pair) {
  const translationActions = ({ target, status }) => {
    const change = (to) => () => settle(term, { target, status: to }, pair);
    const isRuledOut = status === "forbidden" || status === "rejected";
    return element(
      "span.actions",
      {},
      term.source && isRuledOut && button("button", change("admitted"), "Accept"),
      status !== "forbidden" && button("button", change("forbidden"), "Forbid"),
      term.source && status !== "rejected" && button("button", () => withdraw(term, target, pair), "Withdraw"),
    );
  };
  const actions = term.source && [
    button("button", () => askAndSettle({ term, status: "admitted", pair }), "Add a translation…"),
    term.stopped
      ? button("button", () => resumeChecking(term, pair), "Resume checking")
      : button("button", () => stopChecking(term, pair), "Stop checking"),
  ];
  return entryCard(term.source, term.type, pair, actions, evidenceTable(term, pair, translationActions));
}

export const terms = {
  load: loader(
    () => ({ text: (place().text ?? "").trim(), page: place().page ?? 1 }),
    (query) => get("cards/terms", { ...query, ...chosenTags() }),
  ),
  draw() {
    const { content } = state;
    const text = place().text ?? "";
    if (search.elements.text.value !== text) search.elements.text.value = text;
    refill(
      byId("entries"),
      [content],
      () => [content.cards.map((term) => termCard(term, content.pair)), pager(content)],
    );
  },
  keys: { "/": () => search.elements.text.focus() },
};

function pendingCard({ source, count, suggestion: target, example }, pair) {
  const term = { source };
  const ask = (status) => () => askAndSettle({ term, target, status, queued: source, pair, example });
  const actions = [
    keyed("a", "Accept…", ask("admitted")),
    keyed("p", "Prescribe…", ask("preferred")),
    button("button", () => keepUntranslated(term, pair), "Do not translate"),
    keyed("s", "Not a term", () => stopChecking(term, pair)),
  ];
  const remark = [
    target && element("span.expected", {}, phrase(target, pair.target_language), element("small", {}, "suggested")),
    ` seen ${counted(count, "time")}`,
  ];
  return entryCard(source, remark, pair, actions, element("div.pair", {}, examplePair(example, pair)));
}

const queued = (content = state.content) => content?.cards.map((card) => card.source) ?? [];
const currentTerm = () => place().term ?? queued()[0];
const currentEntry = () => byId("pending").querySelector(".current");
const selectTerm = (term) => go({ ...place(), term }, { quietly: true });

function stepInQueue(by) {
  selectTerm(queued()[Math.max(queued().indexOf(currentTerm()) + by, 0)] ?? currentTerm());
  currentEntry()?.scrollIntoView({ block: "nearest" });
}

/** The next term takes the place of one that this user has decided. After anyone else's, none does. */
async function loadQueue(isCurrent) {
  const fetched = await get("cards/pending", { page: place().page ?? 1, ...chosenTags() });
  if (!isCurrent()) return;
  const [term, before, now] = [currentTerm(), queued(), queued(fetched)];
  const key = JSON.stringify([chosenPair(), place().page]);
  const isGone = state.content?.key === key && before.includes(term) && !now.includes(term);
  update({ content: unlessSame(state.content, { ...fetched, key }) });
  if (isGone && !state.busy) say(`Someone else has decided on “${term}”.`);
  if (isGone) selectTerm(state.busy ? now[before.indexOf(term)] ?? now.at(-1) : term);
}

export const queue = {
  load: loadQueue,
  draw() {
    const { content } = state;
    byId("not-recording").hidden = content.recording;
    const cards = () => [content.cards.map((term) => pendingCard(term, content.pair)), pager(content)];
    for (const card of refill(byId("pending"), [content], cards).children) {
      card.classList.toggle("current", card.dataset.source === currentTerm());
    }
  },
  keys: {
    j: () => stepInQueue(1),
    k: () => stepInQueue(-1),
    ...Object.fromEntries(
      [..."aps"].map((key) => [key, () => currentEntry()?.querySelector(`[data-key=${key}]`).click()]),
    ),
  },
};

byId("pending").addEventListener("click", ({ target }) => {
  const source = target.closest(".entry")?.dataset.source;
  if (source && source !== currentTerm()) selectTerm(source);
}, { capture: true });
typing.oninput = () => go(place(), { quietly: true });
search.oninput = ({ target }) => go({ ...place(), text: target.value, page: "" }, { quietly: Boolean(place().text) });
search.onsubmit = (event) => event.preventDefault();
byId("new-term").onclick = () => askAndSettle({ status: "preferred", pair: state.content.pair });
