// Building the page. Strings stay text: nothing is ever parsed as HTML.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);
export const thousands = (number) => number.toLocaleString("en");
export const percent = (part, whole) => `${Math.round((100 * part) / (whole || 1))}%`;
export const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Rounded down, so that a score under a threshold never looks as if it had reached it. */
export const score = (number) => String(Math.floor(number * 10 + 1e-6) / 10);

/** An element from "tag.class.class". A property with a hyphen in its name is set as an attribute. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, children);
}

/** Children may be nested in arrays. Those that are false, empty or absent are left out. */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

/** As `fill`, but the children that are in place already stay there, and need no new layout. */
export function arrange(node, children) {
  const wanted = new Set(children);
  for (const child of [...node.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => node.children[index] === child || node.insertBefore(child, node.children[index]));
}

const drawnFrom = new WeakMap();

/** Fills `node` only if one of `inputs` is not what it was, so that focus and open panels stay otherwise. */
export function refill(node, inputs, content) {
  const earlier = drawnFrom.get(node);
  if (earlier?.length === inputs.length && inputs.every((input, index) => input === earlier[index])) return node;
  drawnFrom.set(node, inputs);
  return fill(node, content());
}

export const button = (selector, onclick, ...children) => element(selector, { type: "button", onclick }, children);

/** A user's words, kept from reordering the words around them. */
export const phrase = (text, language) => element("bdi", { lang: language?.lang ?? "" }, text);

/** A message quotes the user's words, which may run right to left. */
export const quoting = (message) =>
  message.split(/(?<=“)([^“”]*)(?=”)/).map((part, index) => (index % 2 ? element("strong", {}, phrase(part)) : part));

/** A heading that starts with # names a column of numbers. */
export function table(headings, rows) {
  const cell = (tag, column) => (headings[column].startsWith("#") ? `${tag}.number` : tag);
  const head = headings.map((text, column) => element(cell("th", column), {}, text.replace(/^#/, "")));
  const cells = (row) => row.map((value, column) => element(cell("td", column), {}, value));
  const body = rows.map((row) => element("tr", {}, cells(row)));
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

/** A keydown that is a shortcut, not typing. */
export const isShortcut = (event) =>
  !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input, select, textarea");
