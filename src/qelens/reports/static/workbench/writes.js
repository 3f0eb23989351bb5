// Every change that a person makes: one at a time, stored before it is confirmed, and undone in turn.

import { button } from "../dom.js";
import { segmentsIn } from "../segments.js";
import { languageTags, numbered, Refusal, send } from "./service.js";
import { state, unlessSame, update } from "./state.js";
import { announcing, hush, say, warn } from "./status.js";

const MOST_UNDOABLE = 200;

/** @type {(undone?: any) => Promise<unknown>} */
let afterWrite = () => Promise.resolve();

// The last write. Once it is confirmed it may still be bringing the page up to date, and an undo waits for that.
let latest = { ended: Promise.resolve(), isConfirmed: false };

/** `listener` brings the page up to date. It is given the write, if that was an undo. */
export function onWrite(listener) {
  afterWrite = listener;
}

/** The segments of an answer, each with the work on it. */
export function workedSegments({ views, work }) {
  return segmentsIn(views).map((segment) => {
    const own = work[segment.number];
    const isDismissed = ({ kind, source, translation }) =>
      own.dismissed.some((alarm) =>
        alarm.kind === kind && (alarm.source ?? "") === source &&
        (kind === "misaligned" || (alarm.translation ?? "") === translation)
      );
    const marked = new Map(segment.findings.map((finding) => [
      finding,
      finding.severity === "info" && isDismissed(finding) ? { ...finding, dismissed: true } : finding,
    ]));
    return { ...segment, ...own, findings: segment.findings.map((finding) => marked.get(finding)) };
  });
}

/** Takes in an answer about the open job, unless a later one has come already. */
export function takeIn(answer) {
  if (answer.job.job !== state.job?.job) return;
  const segments = new Map(state.segments);
  for (const segment of workedSegments(answer)) {
    const known = segments.get(segment.number);
    if (!known || answer.job.clock >= state.job.clock || segment.version > known.version) {
      segments.set(segment.number, unlessSame(known, segment));
    }
  }
  update({ segments, job: answer.job.clock >= state.job.clock ? unlessSame(state.job, answer.job) : state.job });
}

/** What is asked for while another write is on its way was meant for the state before it, and is dropped. */
export function exclusively(work) {
  if (state.busy) return Promise.resolve();
  update({ busy: true });
  const done = announcing("Saving…", work)
    .catch(async (error) => {
      // A refusal for being stale comes with the newer state.
      if (error.answer?.views) takeIn(error.answer);
      if ([404, 409].includes(error.status)) await afterWrite();
      throw error;
    })
    .finally(() => update({ busy: false }));
  latest = { ended: done.catch(() => {}), isConfirmed: false };
  return done;
}

function confirm(write) {
  latest.isConfirmed = true;
  update({ undoable: [...state.undoable, write].slice(-MOST_UNDOABLE) });
  say(write.text, button("button", undo, "Undo"));
}

/** Changes segments of the open job, and gives the answer. Call it within `exclusively`. */
export function writeSegments(changes, text) {
  const { job } = state.job;
  return numbered([job, changes], async (number) => {
    const path = `jobs/${job}/writes/${number}`;
    const answer = await send("PUT", path, { changes });
    takeIn(answer);
    confirm({ path, text, job, segment: changes.length === 1 ? changes[0].segment : null });
    return answer;
  });
}

/** `route` is `terms`, `terms/reject` or `terms/resume`, and `fields` name the version of the term. */
export const decide = (route, fields, pair, text) =>
  exclusively(async () => {
    const body = { ...fields, ...languageTags(pair) };
    await numbered([route, body], (decision) =>
      send("POST", route, { ...body, decision }).then(() =>
        confirm({ path: `decisions/${decision}`, text })
      ));
    await afterWrite();
    return true;
  });

const forget = (write) => update({ undoable: state.undoable.filter((other) => other !== write) });

/** The write stays the next to be undone until the service has undone it, or the user gives it up. */
export async function undo() {
  if (latest.isConfirmed) await latest.ended;
  const write = state.undoable.at(-1);
  if (!write) return say("There is nothing to undo in this tab.");
  const giveUp = () => {
    forget(write);
    hush();
  };
  try {
    await exclusively(async () => {
      const answer = await send("DELETE", write.path);
      if (answer.views) takeIn(answer);
      latest.isConfirmed = true;
      forget(write);
      say(`Undone: ${write.text}`);
      await afterWrite(write);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isFinal = [404, 409].includes(error.status);
    const control = isFinal ? button("button", giveUp, "Skip it") : button("button", undo, "Try again");
    warn(`Not undone: ${write.text} ${error.message}`, control);
  }
}
