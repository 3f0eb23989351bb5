// All that the workbench knows, apart from the reader's place, which is in the address. Views only draw it.

const remembered = (name, otherwise) => JSON.parse(sessionStorage.getItem(name) ?? otherwise);

export const state = {
  /** The service's pairs and signature. */
  about: null,
  /** The open job, with its progress. */
  job: null,
  /** What the current view has fetched, or why it could not. */
  content: null,
  failure: "",
  /** The open job's segments that have been fetched, by number. */
  segments: new Map(),
  /** The current segment's neighbours, history and identical segments. */
  surroundings: null,
  /** The current segment as it would be with its draft. */
  preview: null,
  /** A write is on its way. */
  busy: false,
  /** Translations that are typed but not saved, by job and segment. They outlive a reload, as does `undoable`. */
  drafts: remembered("drafts", "{}"),
  /** This tab's writes, the latest last. */
  undoable: remembered("undoable", "[]"),
};

let listener = () => {};

export function onUpdate(draw) {
  listener = draw;
}

export function update(changes) {
  Object.assign(state, changes);
  for (const name of ["drafts", "undoable"]) {
    if (name in changes) sessionStorage.setItem(name, JSON.stringify(state[name]));
  }
  listener();
}

/** `known` if nothing in it has changed, so that it is not drawn again. */
export const unlessSame = (known, fetched) => (JSON.stringify(known) === JSON.stringify(fetched) ? known : fetched);
