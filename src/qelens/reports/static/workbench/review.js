// The view in which a job gets done: a page of its segments, with the current one open.

import { addressOf, place } from "../address.js";
import {
  bringIntoView,
  findingSummary,
  placeLine,
  scoreColumn,
  sourceText,
  targetText,
  toggleEvidence,
} from "../card.js";
import { arrange, button, byId, counted, element, refill, thousands } from "../dom.js";
import { currentFilter, drawFilters, focusSearch } from "../filters.js";
import { isAlarm, pairLabel } from "../segments.js";
import { approve, closeEditor, fetchSurroundings } from "./actions.js";
import { caretAt, drawCurrent, nextFinding, press, standingOf } from "./current.js";
import { checkDraft, draftOf, edit, isUnsaved, setDraft } from "./editor.js";
import { currentNumber, currentSegment, listed, PAGE, pageNumbers, pageStart, select, step } from "./listing.js";
import { get } from "./service.js";
import { state, update } from "./state.js";
import { takeIn } from "./writes.js";

const card = byId("current");
const rows = new WeakMap();
// The segment that was last brought into view.
let visited = null;

const listKey = () => JSON.stringify([place().job, currentFilter()]);

/** A list is fetched anew for another filter, and while the scoring adds to it unless someone is at work on it. */
function needsList() {
  const { content, job } = state;
  if (content?.key !== listKey()) return true;
  if (place().segment && !content.numbers.includes(currentNumber()) && content.kept !== place().segment) return true;
  return content.job.scored !== job.scored && (job.finished || !place().segment);
}

/** A write raises the job's clock and its version alike. Only scoring raises the clock alone. */
const scorings = ({ clock, version }) => clock - version;

async function load(isCurrent) {
  const { job, segment = "0" } = place();
  const isNew = needsList();
  if (isNew || (!state.job.waiting && scorings(state.job) > scorings(state.content.job))) {
    const [key, filter] = [listKey(), currentFilter()];
    const fetched = await get(`jobs/${job}/list`, { ...filter, segment });
    if (!isCurrent()) return;
    // What a decision on a term has brought into the filter goes at the end. A sample must keep its own order.
    const earlier = isNew || filter.show === "sample" ? [] : listed();
    update({ content: { ...fetched, numbers: [...new Set([...earlier, ...fetched.numbers])], key, kept: segment } });
  }
  const { content, job: { clock } } = state;
  const numbers = pageNumbers().join(",");
  if (!numbers) return;
  if (content.page?.numbers !== numbers || content.page.clock !== clock) {
    takeIn(await get(`jobs/${job}/segments`, { numbers }));
    if (!isCurrent()) return;
    content.page = { numbers, clock };
    checkDraft();
  } else if (state.surroundings?.number === currentNumber()) return;
  await fetchSurroundings();
}

/** Any segment but the current one, with only its alarms. */
function row(segment) {
  const standing = standingOf(segment);
  if (!rows.has(segment)) rows.set(segment, element("article.segment.row-of-list", { "data-number": segment.number }));
  return refill(rows.get(segment), [standing], () => {
    const alarms = segment.approved ? [] : [...new Set(segment.findings)].filter(isAlarm);
    const lines = alarms.map((alarm) => element("li", {}, findingSummary(alarm)));
    return [
      scoreColumn({ ...segment, term_score: null, effort: null }, standing),
      placeLine({ ...segment, notes: [] }, state.job.pairs.length > 1),
      sourceText(segment),
      targetText(segment),
      lines.length > 0 && element("ul.findings", {}, lines),
    ];
  });
}

const drawRows = (node, numbers) =>
  arrange(node, numbers.map((number) => state.segments.get(number)).filter(Boolean).map(row));

function notices({ languages }, { show, language }) {
  const { job, todo, finished } = state.job;
  const link = (text, target) => element("a", { href: addressOf({ job, ...target }) }, text);
  const unchecked = languages.filter((each) => !each.has_terms).map((each) => pairLabel(each.language));
  const named = unchecked.length > 3 ? counted(unchecked.length, "language pair") : unchecked.join(", ");
  return [
    show === "sample" && element(
      "p.notice",
      {},
      "The passed segments, in random order. Approve or correct each from the top, and skip none. ",
      "If 59 need no change, then under 5% of all would. ",
      link("See the result", { view: "learn", language }),
    ),
    show === "todo" && finished && todo === 0 && element(
      "p.notice.good",
      {},
      "Nothing is left to review. ",
      link("Download the result", { view: "finish" }),
      ", or ",
      link("check a random sample of what passed", { view: "review", show: "sample" }),
      ".",
    ),
    unchecked.length > 0 &&
    element("p.muted.skipped", {}, `Terms are not checked for ${named}: the service has none. The other checks run.`),
  ];
}

function pager(start, total) {
  const turn = (label, index) =>
    Object.assign(button("button.paging", () => select(listed()[index]), label), { disabled: !listed()[index] });
  return total > PAGE && [
    turn("Previous", start - PAGE),
    element("span", {}, `${thousands(start + 1)}–${thousands(Math.min(start + PAGE, total))} of ${thousands(total)}`),
    turn("Next", start + PAGE),
    element("span.printed", {}, "The other pages are left out. To print them all, download the report under Finish."),
  ];
}

/** On a move, the new segment comes into view, and an editor with nothing typed in it closes. */
function follow(segment) {
  const left = visited?.job === state.job.job && state.segments.get(visited.number);
  if (!segment || (left?.number === segment.number && visited.key === state.content.key)) return;
  const isNewList = visited?.key !== state.content.key;
  visited = { job: state.job.job, number: segment.number, key: state.content.key };
  if (left && left !== segment && draftOf(left) && !isUnsaved(left)) setDraft(left, undefined);
  if (!byId("filters").contains(document.activeElement)) card.focus({ preventScroll: true });
  if (place().segment) bringIntoView(card);
  else if (isNewList) scrollTo(0, 0);
}

function draw() {
  const { content, job } = state;
  const [filter, numbers, segment] = [currentFilter(), pageNumbers(), currentSegment()];
  const at = numbers.indexOf(currentNumber());
  drawFilters({
    kinds: content.kinds,
    files: content.files,
    languages: content.languages.map(({ language }) => language),
    count: counted(listed().length, "segment"),
  });
  byId("filters").elements.order.hidden = filter.show === "sample";
  refill(byId("notices"), [content, job.finished && job.todo === 0], () => notices(content, filter));
  byId("nothing").hidden = numbers.length > 0 || !job.finished || (filter.show === "todo" && job.todo === 0);
  drawRows(byId("before"), numbers.slice(0, Math.max(at, 0)));
  drawCurrent(segment);
  drawRows(byId("after"), numbers.slice(at + 1));
  refill(byId("pager"), [content, pageStart()], () => pager(pageStart(), listed().length));
  follow(segment);
}

byId("segments").onclick = (event) => {
  const clicked = event.target.closest(".row-of-list");
  if (!clicked || !getSelection().isCollapsed) return;
  const translation = event.target.closest(".text + .text");
  const caret = translation && caretAt(translation, event);
  select(clicked.dataset.number);
  if (translation) edit(caret);
};

export const review = {
  load,
  draw,
  leave() {
    visited = null;
  },
  keys: {
    j: () => step(1),
    k: () => step(-1),
    n: nextFinding,
    e: () => toggleEvidence(document.activeElement.closest("#current .finding") ?? card),
    "/": focusSearch,
    Enter: () => edit(),
    Escape: () => draftOf(currentSegment()) && !isUnsaved(currentSegment()) && closeEditor(),
    y: approve,
    ...Object.fromEntries([..."tdrapfsc"].map((key) => [key, () => press(key)])),
  },
};
