// Which segments of the open job are listed, and which is the current one.

import { go, place } from "../address.js";
import { currentFilter } from "../filters.js";
import { state } from "./state.js";

export const PAGE = 50;

/** A list stays as it was fetched while people work on it, so that nothing moves under the reader. */
export const listed = () => state.content?.numbers ?? [];
export const currentNumber = () => Number(place().segment) || listed()[0];
export const currentIndex = () => listed().indexOf(currentNumber());
export const currentSegment = () => (currentIndex() < 0 ? undefined : state.segments.get(currentNumber()));
export const pageStart = () => Math.max(currentIndex() - (currentIndex() % PAGE), 0);
export const pageNumbers = () => listed().slice(pageStart(), pageStart() + PAGE);

export const select = (segment) => go({ ...place(), segment }, { quietly: true });

export function step(by) {
  const next = listed()[currentIndex() + by];
  if (next) select(next);
}

/** Goes on from a segment that is finished, past others that are. At the end, what was skipped comes round. */
export function advance(from) {
  if (currentNumber() !== from) return;
  const isToDo = currentFilter().show === "todo";
  if (isToDo && state.job.todo === 0) return scrollTo(0, 0);
  const isOpen = (segment) => !segment || (isToDo ? segment.standing === "todo" : !segment.approved);
  const [earlier, later] = [listed().slice(0, currentIndex()), listed().slice(currentIndex() + 1)];
  const next = later.find((number) => isOpen(state.segments.get(number))) ??
    earlier.find((number) => isToDo && state.segments.get(number)?.standing === "todo");
  return next && select(next);
}
