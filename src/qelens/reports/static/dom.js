// The scripts of a page are joined into one module, so each sees the names of those before it.

const byId = (id) => document.getElementById(id);
const thousands = (number) => number.toLocaleString("en");
const percent = (part, whole) => `${Math.round((100 * part) / (whole || 1))}%`;
const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

/** An element from "tag.class.class". Children that are strings stay text: nothing is parsed as HTML. */
function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  if (classes.length) node.classList.add(...classes);
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const button = (selector, onclick, ...children) => element(selector, { type: "button", onclick }, children);

/** A user's words, kept from reordering the words around them. */
const phrase = (text, language = {}) => element("bdi", { lang: language.lang ?? "" }, text);

/** A heading that starts with # names a column of numbers. */
function table(headings, rows) {
  const cell = (tag, column) => (headings[column].startsWith("#") ? `${tag}.number` : tag);
  const head = headings.map((text, column) => element(cell("th", column), {}, text.replace(/^#/, "")));
  const body = rows.map((row) => element("tr", {}, row.map((value, column) => element(cell("td", column), {}, value))));
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

/** A keydown that is a shortcut, not typing. */
const isShortcut = (event) =>
  !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input, select, textarea");
