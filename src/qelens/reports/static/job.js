// A job's segments, filtered and sorted. Only those scrolled to are drawn, so size costs little.

const PAGE = 40;

const worstFirst = (a, b) => (a.verdict === "pass") - (b.verdict === "pass") || a.quality - b.quality;
const ORDERS = {
  worst: worstFirst,
  best: (a, b) => worstFirst(b, a),
  terms: (a, b) => (a.termScore ?? 101) - (b.termScore ?? 101),
  file: (a, b) => a.number - b.number,
};

function searchText(segment) {
  const { source, translation, id, findings } = segment;
  const expected = findings.filter(isAlarm).flatMap((finding) => finding.expected);
  return (segment.searchText ??= [plainText(source), plainText(translation), id, ...expected].join("\n").toLowerCase());
}

/** The filters that only the overview sets. */
function isFocused(segment, { range, term, failing, source }) {
  if (range) return segment.quality >= range[0] && (segment.quality < range[1] || range[1] === 100);
  if (source) return plainText(segment.source).trim() === source;
  const isTerm = (finding) => (finding.evidence[0]?.source ?? finding.source) === term;
  return !term || segment.findings.some((finding) => isTerm(finding) && (!failing || isAlarm(finding)));
}

class JobView {
  segments = [];
  listed = [];
  focus = {};
  form = byId("filters");
  fields = this.form.elements;
  list = byId("segments");

  constructor(actions) {
    this.actions = actions;
    this.form.oninput = () => this.filter();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.list.firstElementChild?.focus();
    };
    this.form.onreset = () => {
      this.focus = {};
      setTimeout(() => this.filter());
    };
    byId("more").onclick = () => this.drawMore();
    new IntersectionObserver(([entry]) => entry.isIntersecting && this.drawMore(), { rootMargin: "800px" })
      .observe(byId("more"));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  open(overview, segments) {
    this.segments = unpack(segments);
    this.focus = {};
    this.fields.text.value = this.fields.verdict.value = "";
    const options = (any, values, name = (value) => value) =>
      [new Option(any, ""), values.map((value) => new Option(name(value), value))];
    const kinds = new Set(segments.notes.map(([kind]) => kind));
    fill(this.fields.kind, options("Any finding", [...kinds].sort(), kindName));
    fill(this.fields.file, options("All files", overview.files.map(([file]) => file))).hidden = overview.files.length < 2;
    const languages = overview.languages.map(([name, pair]) => new Option(name, pair.join(">")));
    fill(this.fields.language, new Option("All languages", ""), languages).hidden = languages.length < 2;
    this.drawOverview(overview);
    this.filter();
  }

  /** Takes in segments that were scored again. They stay where they are, so the reader keeps their place. */
  update(segments) {
    for (const segment of unpack(segments)) {
      Object.assign(this.segments[segment.number], segment, { searchText: null });
      const old = this.list.querySelector(`[data-number="${segment.number}"]`);
      const focused = old?.contains(document.activeElement);
      const card = old && segmentCard(segment, this.actions);
      old?.replaceWith(card);
      if (focused) card.focus({ preventScroll: true });
    }
  }

  drawOverview(overview) {
    fill(byId("overview"), overviewCards(overview, ({ kind = "", file = "", language = "", ...focus }) => {
      this.fields.text.value = this.fields.verdict.value = "";
      this.fields.kind.value = kind;
      this.fields.file.value = file;
      this.fields.language.value = language;
      this.focus = { ...focus, alarmKind: kind };
      this.filter();
    }));
  }

  filter() {
    const [text, verdict, kind, file, language, order] =
      ["text", "verdict", "kind", "file", "language", "order"].map((name) => this.fields[name].value);
    const query = text.trim().toLowerCase();
    const { range, term, source, alarmKind } = this.focus;
    const hasKind = (finding) => finding.kind === kind && (kind !== alarmKind || isAlarm(finding));
    this.listed = this.segments.filter((segment) =>
      (!verdict || segment.verdict === verdict) &&
      (!file || segment.file === file) &&
      (!language || `${segment.sourceLanguage.lang}>${segment.targetLanguage.lang}` === language) &&
      (!kind || segment.findings.some(hasKind)) &&
      (!query || searchText(segment).includes(query)) &&
      isFocused(segment, this.focus)).sort(ORDERS[order]);

    const subject = range ? `quality ${range.join("-")}` : (term ?? source);
    const clear = this.form.querySelector("[type=reset]");
    fill(clear, "Clear", subject && [": ", phrase(subject)]).hidden = !(query || verdict || kind || file || language || subject);
    this.fields.count.value = `${thousands(this.listed.length)} of ${counted(this.segments.length, "segment")}`;
    fill(this.list);
    this.drawMore();
    const hiddenAbove = this.form.getBoundingClientRect().bottom - this.list.getBoundingClientRect().top;
    if (hiddenAbove > 0) scrollBy(0, -hiddenAbove);
  }

  drawMore() {
    const drawn = this.list.childElementCount;
    this.list.append(...this.listed.slice(drawn, drawn + PAGE).map((segment) => segmentCard(segment, this.actions)));
    byId("more").hidden = drawn + PAGE >= this.listed.length;
  }

  get current() {
    return document.activeElement.closest("#segments .segment");
  }

  step(direction) {
    if (this.current === this.list.lastElementChild) this.drawMore();
    const card = this.current ? this.current[direction] : this.list.firstElementChild;
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  }

  onKey(event) {
    const action = {
      j: () => this.step("nextElementSibling"),
      k: () => this.step("previousElementSibling"),
      e: () => this.current?.querySelector("[aria-expanded]:not([hidden])")?.click(),
      "/": () => this.fields.text.focus(),
    }[event.key];
    if (!action || !isShortcut(event) || !this.list.checkVisibility()) return;
    event.preventDefault();
    action();
  }
}
