// The reader's place is in the address, as in #review?job=1f&kind=number, so reload, Back and links all work.

let listener = () => {};

/** @returns {Record<string, string>} */
export function place() {
  const [view, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), view };
}

export function addressOf({ view = "", ...fields }) {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value || value === 0)));
  return `#${view}${query && `?${query}`}`;
}

/** With `quietly`, Back passes over the place that is left. */
export function go(target, { quietly = false } = {}) {
  const address = addressOf(target);
  if (address !== location.hash) history[quietly ? "replaceState" : "pushState"](null, "", address);
  return listener();
}

export function onMove(moved) {
  listener = moved;
  addEventListener("hashchange", moved);
}
