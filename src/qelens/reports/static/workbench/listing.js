// Which segments of the open job are listed, and which is the current one.

import { go, place } from "../address.js";
import { state } from "./state.js";

export const PAGE = 50;

/** A list stays as it was fetched while people work on it, so that nothing moves under the reader. */
export const listed = () => state.content?.numbers ?? [];
export const currentNumber = () => Number(place().segment) || listed()[0];
export const currentIndex = () => listed().indexOf(currentNumber());
export const currentSegment = () => state.segments.get(currentNumber());
export const pageStart = () => Math.max(currentIndex() - (currentIndex() % PAGE), 0);
export const pageNumbers = () => listed().slice(pageStart(), pageStart() + PAGE);

export const select = (segment) => go({ ...place(), segment }, { quietly: true });

export function step(by) {
  const next = listed()[currentIndex() + by];
  if (next) select(next);
}

/** Goes on from a segment that is finished, past those that are finished already. */
export function advance(from) {
  if (currentNumber() !== from) return;
  const isOpen = (number) => !state.segments.get(number)?.approved;
  const next = listed().slice(currentIndex() + 1).find(isOpen);
  return next && select(next);
}
