// The translation being typed. It is a draft until it is saved, and is checked at each pause.

import { byId, counted, fill, refill } from "../dom.js";
import { marks } from "../marks.js";
import { plainText } from "../segments.js";
import { currentSegment, select } from "./listing.js";
import { send } from "./service.js";
import { state, unlessSame, update } from "./state.js";
import { workedSegments } from "./writes.js";

const SECONDS_OF_PAUSE = 0.15;
const editor = byId("editor");
export const field = editor.querySelector("textarea");
let timer;

const keyOf = (segment) => `${state.job.job}/${segment.number}`;
// A text area has only line feeds.
const asTyped = (segment) => plainText(segment.translation).replace(/\r\n?/g, "\n");

export const draftOf = (segment) => segment && state.drafts[keyOf(segment)];
export const isUnsaved = (segment) => Boolean(draftOf(segment)) && draftOf(segment).text !== asTyped(segment);

/** With the line ends that the translation had. */
export function draftText(segment) {
  const { text } = draftOf(segment);
  return plainText(segment.translation).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

/** `draft` has a text and the version that it was begun on. With none, the editor closes. */
export function setDraft(segment, draft) {
  update({ drafts: { ...state.drafts, [keyOf(segment)]: draft }, preview: draft ? state.preview : null });
}

/** The segment with the findings of its draft, as far as they are known. */
export const asShown = (segment) =>
  isUnsaved(segment) && state.preview?.key === keyOf(segment) ? state.preview.segment : segment;

export async function checkDraft() {
  const segment = currentSegment();
  if (!isUnsaved(segment)) return;
  const [key, { text }] = [keyOf(segment), draftOf(segment)];
  const path = `jobs/${state.job.job}/segments/${segment.number}/draft`;
  const [checked] = workedSegments(await send("POST", path, { translation: draftText(segment) }));
  if (state.drafts[key]?.text === text) update({ preview: unlessSame(state.preview, { key, segment: checked }) });
}

export function edit(caret = Infinity) {
  const segment = currentSegment();
  if (!segment) return;
  const isNew = !draftOf(segment);
  if (isNew) setDraft(segment, { text: asTyped(segment), version: segment.version });
  select(segment.number);
  field.focus();
  if (isNew) field.selectionStart = field.selectionEnd = Math.min(caret, field.value.length);
}

/** As typing would, so that the browser's own undo takes it back. */
export function insert(text, start = field.selectionStart, end = field.selectionEnd) {
  field.focus();
  field.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

/** Where a finding's words are in the draft. The same words may stand elsewhere, so its mark says which. */
function placeOf(finding, shown) {
  const run = shown.translation.findIndex((each) => shown.findings[each.finding] === finding);
  const offset = plainText(shown.translation.slice(0, Math.max(run, 0))).replaceAll("\r\n", "\n").length;
  const near = field.value.indexOf(finding.translation, offset - finding.translation.length + 1);
  return near < 0 ? field.value.indexOf(finding.translation) : near;
}

/** Puts a term in place of the words that stand for it, or else at the caret. */
export function putIn(term, finding, shown) {
  edit();
  const at = finding.translation ? placeOf(finding, shown) : -1;
  const [start, end] = at < 0 ? [field.selectionStart, field.selectionEnd] : [at, at + finding.translation.length];
  const [before, after] = [field.value.slice(0, start), field.value.slice(end)];
  const opensSentence = /(^|[.!?]\s+)$/.test(before) && /^\p{Lu}/u.test(field.value.slice(start));
  const words = opensSentence && term === term.toLowerCase() ? term.replace(/^./u, (c) => c.toUpperCase()) : term;
  const isSpaced = at < 0 && !/[<\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/u.test(term);
  const gap = (neighbour) => (isSpaced && /[\p{L}\p{N}.,]/u.test(neighbour ?? "") ? " " : "");
  insert(gap(before.at(-1)) + words + gap(after.match(/^[\p{L}\p{N}]/u)?.[0]), start, end);
}

export function drawEditor(segment) {
  const draft = draftOf(segment);
  editor.hidden = !draft;
  if (!draft) return;
  Object.assign(editor, segment.pair.target_language);
  if (field.value !== draft.text) field.value = draft.text;
  // The marks lie under the text area, so they must be those of the very text in it.
  const shown = asShown(segment);
  const isChecked = asTyped(shown) === draft.text;
  refill(editor.querySelector(".text"), [isChecked ? shown : draft.text], () => [
    isChecked ? marks(shown.translation, shown.findings) : draft.text,
    // A last line that is empty would otherwise have no height.
    "\u200b",
  ]);
  const length = [...draft.text].length;
  const counter = editor.querySelector("small");
  fill(counter, segment.max_length != null && `${length} of ${counted(segment.max_length, "character")}`);
  counter.className = length > segment.max_length ? "bad" : "muted";
}

field.oninput = () => {
  const segment = currentSegment();
  setDraft(segment, { ...draftOf(segment), text: field.value });
  clearTimeout(timer);
  timer = setTimeout(checkDraft, 1000 * SECONDS_OF_PAUSE);
};
