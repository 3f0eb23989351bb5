// The card of the current segment: the editor, the controls, and what lies around it.

import { findingList, placeLine, scoreColumn, sourceText, targetText } from "../card.js";
import { button, byId, counted, element, phrase, refill } from "../dom.js";
import { linkMarks, markedText, marks } from "../marks.js";
import { isAlarm, plainText } from "../segments.js";
import { approve, carry, closeEditor, dismiss, reopen, restore, revert, save, surroundingsOf } from "./actions.js";
import { termControls } from "./decisions.js";
import { asShown, draftOf, drawEditor, edit, field, insert, isUnsaved, putIn } from "./editor.js";
import { state } from "./state.js";
import { keyed } from "./status.js";

const MOST_TERMS_OFFERED = 3;
const card = linkMarks(byId("current"));
const slot = (name) => card.querySelector(`[data-slot=${name}]`);

export function standingOf(segment) {
  if (isUnsaved(segment)) return "unsaved";
  if (segment.approved) return segment.received == null ? "approved" : "corrected";
  return { todo: "review", done: "settled", passed: "pass" }[segment.standing];
}

/** The place in a text at which it was clicked. */
export function caretAt(text, { clientX, clientY }) {
  const position = document.caretPositionFromPoint?.(clientX, clientY);
  if (!position || !text.contains(position.offsetNode)) return Infinity;
  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(position.offsetNode, position.offset);
  return String(before).length;
}

/** What an alarm expects, where that can stand in the translation as it is. Most numbers need a local form. */
function replacements(finding) {
  if (!isAlarm(finding)) return [];
  if (finding.kind === "number") return finding.expected.filter((text) => /^\d+$/.test(text));
  return ["misaligned", "forbidden", "placeholder"].includes(finding.kind) ? finding.expected : [];
}

function findingControls(finding, shown) {
  const putting = replacements(finding).slice(0, MOST_TERMS_OFFERED).map((term, index) => {
    const [label, put] = [["Put in ", element("strong", {}, phrase(term))], () => putIn(term, finding, shown)];
    return index ? button("button", put, label) : keyed("t", label, put);
  });
  const controls = [
    ...putting,
    isAlarm(finding) && keyed("d", "Dismiss", () => dismiss(finding)),
    ...(finding.dismissed ? [keyed("r", "Restore", () => restore(finding))] : termControls(finding, shown)),
  ];
  return controls.some(Boolean) && element("span.actions", {}, controls);
}

function changes({ difference }, language) {
  const tags = { kept: "span", removed: "del", added: "ins" };
  const pieces = difference.map(({ change, text }) => element(tags[change], {}, marks(text)));
  return pieces.length > 0 && [element("small", {}, "Changed from"), element("p.text", language, pieces)];
}

function translation(segment, draft) {
  const isOutdated = draft && (draft.overrules || draft.version !== segment.version);
  const stored = targetText(segment);
  if (!draft) stored.onclick = (event) => getSelection().isCollapsed && edit(caretAt(stored, event));
  if (isOutdated) return element("div.aside.newer", {}, element("small", {}, "Someone else has stored"), stored);
  return !draft && element("div.editable", { title: "Click to edit" }, stored);
}

function toolbar(segment, draft, alike) {
  const copySource = () => insert(plainText(segment.source), 0, field.value.length);
  if (draft) {
    return [
      keyed("Enter", "Save", () => save(), "button.primary"),
      keyed("Ctrl+Enter", "Save and approve", approve),
      button("button", copySource, "Copy the source"),
      keyed("Esc", "Cancel", () => closeEditor()),
    ];
  }
  return [
    alike > 0 && keyed("c", `Carry to ${counted(alike, "identical segment")}`, carry, "button.primary"),
    segment.approved ? button("button", reopen, "Reopen") : keyed("y", "Approve", approve, "button.primary"),
    keyed("Enter", "Edit", () => edit()),
    segment.received != null && button("button", revert, "Revert"),
    segment.received != null && !segment.approved &&
    element("span.warn", {}, "Saved, but not finished: correct it further, or approve it."),
  ];
}

function describeEdit({ before, after }) {
  if (before.correction !== after.correction) {
    return after.correction == null ? "Reverted" : ["Corrected to ", phrase(after.correction)];
  }
  if (Boolean(before.approved) !== Boolean(after.approved)) return after.approved ? "Approved" : "Reopened";
  return (after.dismissed ?? []).length < (before.dismissed ?? []).length ? "Restored an alarm" : "Dismissed an alarm";
}

function historyList(edits) {
  const line = (edit) =>
    element(
      "li",
      {},
      element("time", {}, new Date(1000 * edit.time).toLocaleString()),
      element(edit.undone ? "del" : "span", {}, describeEdit(edit)),
      edit.undone && " (undone)",
    );
  const summary = element("summary", {}, "History", element("span.muted", {}, edits.length));
  return element("details.history", {}, summary, element("ol", {}, edits.map(line)));
}

function surroundings({ number, neighbours, history }) {
  const line = (other) =>
    element(
      other.number === number ? "div.neighbour.own" : "div.neighbour",
      {},
      markedText(other.source, other.pair.source_language),
      markedText(other.translation, other.pair.target_language),
    );
  return [
    neighbours.length > 1 && [element("h2", {}, "Around it in the file"), neighbours.map(line)],
    history.length > 0 && historyList(history),
  ];
}

export function drawCurrent(segment) {
  card.hidden = !segment;
  if (!segment) return;
  const [draft, shown, around] = [draftOf(segment), asShown(segment), surroundingsOf(segment)];
  const [standing, alike] = [standingOf(segment), around?.alike.length];
  card.dataset.number = segment.number;
  refill(
    slot("source"),
    [shown, standing],
    () => [scoreColumn(shown, standing), placeLine(shown, state.job.pairs.length > 1), sourceText(shown)],
  );
  refill(slot("translation"), [segment, draft?.version, draft?.overrules], () => translation(segment, draft));
  drawEditor(segment);
  refill(slot("changes"), [around], () => around && changes(around, segment.pair.target_language));
  refill(slot("findings"), [shown], () => findingList(shown, findingControls));
  refill(slot("toolbar"), [segment, Boolean(draft), alike], () => toolbar(segment, draft, alike));
  refill(slot("surroundings"), [around], () => around && surroundings(around));
}

/** A key acts on the finding that has the focus, or else on the first that offers it. Never on a sound term. */
export function press(key) {
  if (card.hidden) return;
  const focused = key !== "c" && document.activeElement.closest("#current .finding, #current .terms");
  const control = `[data-key=${key}]`;
  const offering = ":is(.finding:has([data-key=d], [data-key=r]), .toolbar)";
  (focused ? focused.querySelector(control) : card.querySelector(`${offering} ${control}`))?.click();
}

export function nextFinding() {
  const findings = [...card.querySelectorAll(".finding, .chip:not([hidden])")];
  const at = findings.findLastIndex((finding) => finding.contains(document.activeElement));
  findings[(at + 1) % findings.length]?.focus();
}

field.onkeydown = (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  const action = {
    Enter: !event.shiftKey && (isCommand ? approve : save),
    Escape: closeEditor,
    ".": isCommand && (() => press("t")),
  }[event.key];
  // An input method has its own use for Enter and Escape. Safari says so only by this code.
  if (!action || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action();
};
