// The workbench: which view is shown, and keeping it in step with the address and the service.

import { addressOf, go, onMove, place } from "../address.js";
import { byId, fill, isShortcut, quoting, refill } from "../dom.js";
import { pairLabel, pairName } from "../segments.js";
import { drawJobBar, jobs } from "./jobs.js";
import { currentSegment, select } from "./listing.js";
import { finish, learn, overview } from "./results.js";
import { review } from "./review.js";
import { get, pause, Refusal } from "./service.js";
import { onUpdate, state, unlessSame, update } from "./state.js";
import { chosenPair, queue, terms, trying } from "./terms.js";
import { connectUpload } from "./upload.js";
import { onWrite, undo } from "./writes.js";

const SECONDS_BETWEEN_LOOKS = 1;
// A view that adds up a whole job is fetched seldom, so that no open page keeps the service busy.
const REST_AFTER_WORK = 4;

/** Each has `load(isCurrent)`, which fetches what it lacks, and `draw()`. It may have `keys`, `leave()` and `isCostly`. */
/** @type {Record<string, any>} */
const VIEWS = { jobs, review, overview, learn, finish, try: trying, terms, queue };
const ON_A_JOB = ["review", "overview", "learn", "finish"];
const ON_A_PAIR = ["try", "terms", "queue"];

// The view and the job that the state is of; where each view was left; and the count of loads begun.
const visit = { name: "", job: "", left: new Map(), loads: 0, loading: Promise.resolve() };

function viewName() {
  const { view, job } = place();
  return Object.hasOwn(VIEWS, view) && (job || !ON_A_JOB.includes(view)) ? view : "jobs";
}

/** The graph's pair for the segment that is open, so that Terms and Queue are about what the user sees. */
function pairInView() {
  const wanted = visit.name === "review" && currentSegment() && pairName(currentSegment().pair);
  const names = state.about.pairs.map((pair) => pair.join(">"));
  const base = (name) => name.replace(/-[^>]*/g, "");
  return wanted
    ? names.find((name) => name === wanted) ?? names.find((name) => base(name) === base(wanted))
    : place().pair;
}

function drawLinks() {
  for (const link of document.querySelectorAll("a[data-to]")) {
    const view = link.getAttribute("data-to");
    const subject = ON_A_JOB.includes(view) ? { job: visit.job } : ON_A_PAIR.includes(view) && { pair: pairInView() };
    link.setAttribute("href", visit.left.get(`${view}/${visit.job}`) ?? addressOf({ view, ...subject }));
    link.ariaCurrent = view === visit.name ? "page" : null;
  }
  const back = visit.left.get("job");
  Object.assign(byId("back-to-job"), { hidden: !back || Boolean(visit.job), href: back?.address ?? "#" });
  refill(byId("back-to-job"), [back?.title], () => back?.title);
}

function drawPairChoice() {
  const names = [...new Set([...state.about.pairs.map((pair) => pair.join(">")), chosenPair()])];
  const isFree = !state.about.has_graph || !state.about.pairs.length;
  byId("pair").hidden = isFree || !ON_A_PAIR.includes(visit.name);
  byId("languages").hidden = !isFree || !ON_A_PAIR.includes(visit.name);
  refill(byId("pair"), names, () => names.map((name) => new Option(pairLabel(name), name))).value = chosenPair();
  chosenPair().split(">").forEach((tag, side) => byId("languages").elements[side].value = tag);
}

function draw() {
  const { about, job, content, failure, undoable, busy } = state;
  fill(byId("failure"), failure && quoting(failure));
  if (!about) return;
  for (const section of byId("views").children) section.hidden = section.dataset.view !== visit.name || !content;
  byId("loading").hidden = Boolean(content || failure);
  document.body.classList.toggle("no-graph", !about.has_graph);
  document.body.classList.toggle("busy", busy);
  document.title = `${job?.title ?? "Workbench"} · qelens`;
  Object.assign(byId("undo"), { disabled: !undoable.length, title: undoable.at(-1)?.text ?? "" });
  refill(byId("signature"), [about], () => about.signature);
  // The address changes a moment before the page is told that it has moved.
  if (job && viewName() === "review" && place().job === job.job) {
    visit.left.set(`review/${job.job}`, location.hash).set("job", { address: location.hash, title: job.title });
  }
  drawLinks();
  drawPairChoice();
  drawJobBar();
  if (content) VIEWS[visit.name].draw();
}

async function fetchView(afresh, isCurrent) {
  try {
    if (!state.about || (afresh && !visit.job)) update({ about: unlessSame(state.about, await get("about")) });
    if (visit.job && (afresh || !state.job)) {
      const job = await get(`jobs/${visit.job}`);
      if (isCurrent() && !(state.job?.clock > job.clock)) update({ job: unlessSame(state.job, job) });
    }
    if (["terms", "queue"].includes(visit.name) && !state.about.has_graph) {
      throw new Refusal("This service has no graph, so it has no terms.");
    }
    if (isCurrent()) await VIEWS[visit.name].load(isCurrent);
    if (isCurrent() && state.failure) update({ failure: "" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isGone = error.status === 404 || error.status === 422;
    if (isCurrent()) update({ failure: error.message, ...(isGone && { content: null, job: null }) });
  }
}

/** `afresh` asks the service what has changed. Only the latest load may touch the state. */
function load({ afresh = false } = {}) {
  const mine = ++visit.loads;
  return visit.loading = fetchView(afresh, () => mine === visit.loads);
}

function moved() {
  const name = viewName();
  const job = ON_A_JOB.includes(name) ? place().job : "";
  const isElsewhere = name !== visit.name || job !== visit.job;
  if (job !== visit.job) Object.assign(state, { job: null, segments: new Map(), surroundings: null });
  if (isElsewhere) {
    VIEWS[visit.name]?.leave?.();
    Object.assign(visit, { name, job });
    Object.assign(state, { content: null, failure: "" });
  }
  draw();
  return load({ afresh: isElsewhere });
}

async function keepUp() {
  for (let rest = 0;;) {
    await pause(Math.max(SECONDS_BETWEEN_LOOKS, rest));
    // Never in place of a load that the user is waiting for.
    for (let awaited; awaited !== visit.loading;) await (awaited = visit.loading).catch(() => {});
    if (document.hidden || state.busy) continue;
    const started = performance.now();
    await load({ afresh: true }).catch(reportError);
    const seconds = (performance.now() - started) / 1000;
    rest = VIEWS[visit.name].isCostly && !state.failure ? REST_AFTER_WORK * seconds : 0;
  }
}

const KEYS = { u: undo, "?": () => byId("help").showModal() };

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  const isApproval = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  const key = isApproval ? "y" : event.key;
  const action = KEYS[key] ?? (state.content && VIEWS[visit.name].keys?.[key]);
  const isMeant = isApproval ? !document.activeElement.matches("input") : isShortcut(event);
  const pressesControl = key === "Enter" && document.activeElement.matches("button, a, summary");
  if (!action || !isMeant || pressesControl) return;
  event.preventDefault();
  // A key that is held down may move, but not decide.
  if (!event.repeat || "jk".includes(key)) action();
});
// The second half of a double click would press whatever has taken the first one's place.
addEventListener("click", (event) => {
  const target = /** @type {any} */ (event.target);
  if (event.detail < 2 || !target.closest("button:not(.paging), .row-of-list")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

byId("undo").onclick = undo;
byId("show-help").onclick = KEYS["?"];
byId("pair").onchange = ({ target }) => go({ view: visit.name, text: place().text, pair: target.value });
byId("languages").oninput = ({ currentTarget: { elements } }) =>
  go({ ...place(), pair: [...elements].map((field) => field.value.trim()).join(">") }, { quietly: true });
for (const control of document.querySelectorAll("dialog .cancel")) {
  control.addEventListener("click", () => control.closest("dialog").close());
}
connectUpload();
onUpdate(draw);
onMove(moved);
onWrite((undone) => {
  if (undone?.segment && undone.job === visit.job && visit.name === "review") select(undone.segment);
  update({ surroundings: null });
  return load({ afresh: true });
});
moved();
keepUp();
