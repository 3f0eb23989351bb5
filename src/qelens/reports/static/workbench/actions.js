// What a reviewer does to the current segment.

import { byId, counted } from "../dom.js";
import { checkDraft, draftOf, draftText, isUnsaved, setDraft } from "./editor.js";
import { advance, currentNumber, currentSegment, select } from "./listing.js";
import { plainText } from "../segments.js";
import { get } from "./service.js";
import { state, unlessSame, update } from "./state.js";
import { exclusively, workedSegments, writeSegments } from "./writes.js";

const LONGEST_NAME = 40;

export async function fetchSurroundings() {
  if (!currentSegment()) return;
  const [{ job }, number] = [state.job, currentNumber()];
  const answer = await get(`jobs/${job}/segments/${number}`);
  if (job !== state.job?.job || number !== currentNumber()) return;
  const { alike, history, difference } = answer;
  const fetched = { job, number, neighbours: workedSegments(answer), alike, history, difference };
  update({ surroundings: unlessSame(state.surroundings, fetched) });
}

export const surroundingsOf = ({ number }) =>
  state.surroundings?.number === number && state.surroundings.job === state.job.job ? state.surroundings : null;

function nameOf(segment) {
  const source = [...plainText(segment.source).trim()];
  return `“${source.slice(0, LONGEST_NAME).join("")}${source.length > LONGEST_NAME ? "…" : ""}”`;
}

/** One change to the current segment. `then` is given the segment as it has become, and the service's answer. */
function change(fields, text, then = (_segment, _answer) => {}) {
  const { number, version } = currentSegment();
  // From here on the address names it, though it may leave the filter.
  select(number);
  return exclusively(async () => {
    const answer = await writeSegments([{ segment: number, version, ...fields }], text);
    const changed = answer.job.job === state.job?.job && state.segments.get(number);
    if (!changed) return;
    // A draft that was begun on the state before this is not outdated by its own author.
    const draft = draftOf(changed);
    if (draft?.version === version) setDraft(changed, { ...draft, version: changed.version });
    then(changed, answer);
    if (number === currentNumber()) fetchSurroundings();
    checkDraft();
  });
}

export function closeEditor(segment = currentSegment()) {
  setDraft(segment, undefined);
  if (segment.number === currentNumber()) byId("current").focus({ preventScroll: true });
}

/** It goes on only if nothing is left to do here: no alarm, and no identical segment to carry it to. */
export async function save({ approved = undefined } = {}) {
  const segment = currentSegment();
  if (!isUnsaved(segment)) return closeEditor();
  const { text, version } = draftOf(segment);
  try {
    await change(
      { translation: draftText(segment), version, approved },
      `Corrected ${nameOf(segment)}.`,
      (saved, { has_alike }) => {
        // Whatever was typed while it was being saved is a new draft.
        if (draftOf(saved)?.text !== text) return;
        closeEditor(saved);
        if (saved.approved && !has_alike) advance(saved.number);
      },
    );
  } catch (error) {
    const newer = error.status === 409 && state.segments.get(segment.number);
    if (newer && draftOf(newer)) {
      setDraft(newer, { ...draftOf(newer), version: newer.version, overrules: true });
      error.message += " Your text is still in the editor: save it again to replace theirs.";
    }
    throw error;
  }
}

export function approve() {
  const segment = currentSegment();
  if (!segment) return;
  if (isUnsaved(segment)) return save({ approved: true });
  closeEditor();
  if (segment.approved) return advance(segment.number);
  return change({ approved: true }, `Approved ${nameOf(segment)}.`, ({ number }) => advance(number));
}

export const reopen = () => change({ approved: false }, `Reopened ${nameOf(currentSegment())}.`);

export function revert() {
  const segment = currentSegment();
  return change({ translation: segment.received, approved: false }, `Reverted ${nameOf(segment)}.`);
}

const alarmOf = ({ kind, source, translation }) => ({ kind, source, translation });
export const dismiss = (finding) => change({ dismiss: alarmOf(finding) }, `Dismissed the ${finding.kind} alarm.`);
export const restore = (finding) => change({ restore: alarmOf(finding) }, `Restored the ${finding.kind} alarm.`);

export function carry() {
  const segment = currentSegment();
  const { alike } = surroundingsOf(segment);
  const fields = { translation: plainText(segment.translation), approved: segment.approved };
  return exclusively(async () => {
    const text = `Carried the correction to ${counted(alike.length, "identical segment")}.`;
    await writeSegments(alike.map((other) => ({ ...other, ...fields })), text);
    update({ surroundings: null });
    if (segment.approved) advance(segment.number);
    fetchSurroundings();
  });
}
