// The stored jobs, and the bar above the open one.

import { addressOf, place } from "../address.js";
import { button, byId, counted, element, fill, phrase, refill, thousands } from "../dom.js";
import { get, send } from "./service.js";
import { state, unlessSame, update } from "./state.js";
import { say } from "./status.js";
import { exclusively } from "./writes.js";

const MOST_LANGUAGES_NAMED = 6;

function languagesOf({ pairs }) {
  const tags = (side) => [...new Set(pairs.map((pair) => pair[side].lang))];
  const targets = tags("target_language");
  const named = targets.length > MOST_LANGUAGES_NAMED ? counted(targets.length, "language") : targets.join(", ");
  return `${tags("source_language").join(", ")} → ${named}`;
}

function progressOf({ segments, scored, todo, done, waiting, finished }) {
  const bar = (value, max) => element("progress", max ? { max, value } : { max: 1, value: 1 });
  if (!finished) return [bar(scored, segments), `Scoring: ${thousands(scored)} of ${thousands(segments)}`];
  return [
    bar(done, done + todo),
    done + todo ? `${thousands(done)} done, ${thousands(todo)} to review` : "Nothing to review",
    waiting > 0 && `; scoring ${thousands(waiting)} again`,
  ];
}

export function drawJobBar() {
  const { job } = state;
  byId("job-bar").hidden = !job;
  byId("succeeded").hidden = !job?.successor;
  if (!job) return;
  byId("succeeded").querySelector("a").href = addressOf({ view: "review", job: job.successor });
  refill(byId("job-title"), [job.title], () => phrase(job.title));
  refill(byId("job-languages"), [job.job], () => languagesOf(job));
  refill(byId("job-progress"), [job], () => progressOf(job));
}

function askAndDelete(job) {
  const dialog = byId("deleting");
  fill(dialog.querySelector(".subject"), phrase(job.title));
  dialog.querySelector("form").onsubmit = () =>
    exclusively(async () => {
      await send("DELETE", `jobs/${job.job}?version=${job.version}`);
      const drafts = Object.entries(state.drafts).filter(([key]) => !key.startsWith(`${job.job}/`));
      update({ drafts: Object.fromEntries(drafts), undoable: state.undoable.filter((write) => write.job !== job.job) });
      say(`Deleted “${job.title}”.`);
      await load(() => !place().job);
    });
  dialog.showModal();
}

function jobCard(job) {
  const added = new Date(1000 * job.created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = button("button", () => askAndDelete(job), "Delete…");
  return element(
    "article.job.card",
    {},
    element(
      "div",
      {},
      element("h1", {}, element("a", { href: addressOf({ view: "review", job: job.job }) }, phrase(job.title))),
      element(
        "p.muted",
        {},
        `${languagesOf(job)} · ${counted(job.segments, "segment")} · ${added}`,
        job.successor && " · has a newer job",
      ),
    ),
    element("p.progress", {}, progressOf(job)),
    remove,
  );
}

async function load(isCurrent) {
  const fetched = await get("jobs");
  if (isCurrent()) update({ content: unlessSame(state.content, fetched) });
}

export const jobs = {
  load,
  draw: () => refill(byId("job-list"), [state.content], () => state.content.jobs.map(jobCard)),
};
