// The HTML report. Only the segments scrolled to are drawn, so size costs little.

import { go, onMove, place } from "./address.js";
import { bringIntoView, segmentCard, toggleEvidence } from "./card.js";
import { byId, counted, fill, isShortcut, thousands } from "./dom.js";
import { currentFilter, drawFilters, focusSearch } from "./filters.js";
import { matching } from "./matching.js";
import { overviewCards } from "./overview.js";
import { segmentsIn } from "./segments.js";

const BATCH = 40;
// Some 300 sheets. Far more would hang the browser.
const MOST_PRINTED = 2000;

const { overview, views } = JSON.parse(byId("data").textContent);
const segments = segmentsIn(views);
const hasLanguages = views.pairs.length > 1;
const list = byId("segments");
// The cards of `listed` from `start` up to `end` are drawn.
const state = { filter: "", listed: [], start: 0, end: 0 };

const cardsOf = (start, end) => state.listed.slice(start, end).map((segment) => segmentCard(segment, { hasLanguages }));
const currentIndex = (number = Number(place().segment)) => state.listed.findIndex((each) => each.number === number);
const currentCard = () => list.querySelector(".current");

/** Draws what is lacking between these two places and the cards that are there. */
function extend(start, end) {
  const [first, last] = [Math.max(start, 0), Math.min(end, state.listed.length)];
  list.prepend(...cardsOf(first, state.start));
  list.append(...cardsOf(state.end, last));
  Object.assign(state, { start: Math.min(first, state.start), end: Math.max(last, state.end) });
  byId("earlier").hidden = state.start === 0;
  byId("more").hidden = state.end >= state.listed.length;
}

function drawAround(index) {
  state.start = state.end = Math.max(index - (index % BATCH) - BATCH, 0);
  fill(list);
  extend(state.start, Math.max(index, 0) + BATCH);
}

function applyFilter(filter) {
  const { listed, kinds } = matching(segments, filter);
  Object.assign(state, { filter: JSON.stringify(filter), listed });
  drawFilters({
    kinds,
    files: overview.files.map(({ file }) => file),
    languages: overview.languages.map(({ language }) => language),
    count: `${thousands(listed.length)} of ${counted(segments.length, "segment")}`,
  });
  drawAround(currentIndex());
  const hiddenAbove = byId("filters").getBoundingClientRect().bottom - list.getBoundingClientRect().top;
  if (hiddenAbove > 0) scrollBy(0, -hiddenAbove);
}

function draw() {
  const filter = currentFilter();
  if (JSON.stringify(filter) !== state.filter) applyFilter(filter);
  const index = currentIndex();
  currentCard()?.classList.remove("current");
  if (index < 0) return;
  if (index < state.start - 1 || index > state.end) drawAround(index);
  extend(index, index + 2);
  const card = list.children[index - state.start];
  card.classList.add("current");
  if (card.contains(document.activeElement)) return;
  card.focus({ preventScroll: true });
  bringIntoView(card);
}

const select = (segment) => go({ ...place(), segment }, { quietly: true });

function step(by) {
  const index = currentIndex();
  const next = state.listed[index < 0 ? 0 : index + by];
  if (next) select(next.number);
}

const KEYS = { j: () => step(1), k: () => step(-1), e: () => toggleEvidence(currentCard()), "/": focusSearch };

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || !isShortcut(event)) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("beforeprint", () => {
  const left = state.listed.length - MOST_PRINTED;
  const printed = `${thousands(Math.min(state.listed.length, MOST_PRINTED))} of ${counted(segments.length, "segment")}`;
  const filter = Object.entries(currentFilter()).filter(([, value]) => value).map((entry) => entry.join(": "));
  const rest = left > 0 ? ` ${thousands(left)} more that match are left out: narrow the filter to print them.` : "";
  fill(byId("printed"), `Printed: ${printed} (${filter.join(", ")}).${rest}`);
  fill(list, cardsOf(0, MOST_PRINTED));
});
addEventListener("afterprint", () => {
  fill(list, cardsOf(state.start, state.end));
  draw();
});
list.onclick = ({ target }) => target.closest(".segment") && select(target.closest(".segment").dataset.number);
byId("earlier").onclick = () => extend(state.start - BATCH, state.end);
byId("more").onclick = () => extend(state.start, state.end + BATCH);
new IntersectionObserver(([entry]) => entry.isIntersecting && byId("more").click(), { rootMargin: "800px" })
  .observe(byId("more"));
fill(byId("overview"), overviewCards(overview, (filter) => go({ order: place().order, ...filter })));
onMove(draw);
draw();
