// The views of a job as a whole: its overview, what the review has shown, and its downloads.

import { addressOf, go, place } from "../address.js";
import { button, byId, counted, element, percent, phrase, quoting, refill, table, thousands } from "../dom.js";
import { overviewCards, tile } from "../overview.js";
import { kindName, pairLabel, pairName } from "../segments.js";
import { get, pause, request } from "./service.js";
import { state, update } from "./state.js";
import { announcing } from "./status.js";

const MOST_REFUSALS = 100;

/** A view that fetches `route` of the job whenever the job has changed. */
const jobView = (name, route, content) => ({
  isCostly: true,
  async load(isCurrent) {
    const { job, clock } = state.job;
    const { language = "" } = place();
    if (state.content?.clock === clock && state.content.language === language) return;
    const fetched = await get(`jobs/${job}/${route}`, { language });
    if (isCurrent()) update({ content: { ...fetched, clock, language } });
  },
  draw: () => refill(byId(name), [state.content], () => content(state.content)),
});

const listLink = (text, filter) =>
  element("a", { href: addressOf({ view: "review", job: state.job.job, ...filter }) }, text);

async function download(what, control) {
  control.disabled = true;
  try {
    const response = await announcing("Preparing the download…", () => request(`jobs/${state.job.job}/${what}`));
    const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    pause(60).then(() => URL.revokeObjectURL(href));
  } finally {
    control.disabled = false;
  }
}

function offer(what, title, explanation, { enabled = true, selector = "button" } = {}) {
  const control = button(selector, () => download(what, control), title);
  return element("div.offer", {}, Object.assign(control, { disabled: !enabled }), element("p", {}, explanation));
}

export const overview = jobView("overview", "overview", ({ overview, notes }) => [
  overviewCards(overview, (filter) => go({ view: "review", job: place().job, show: "all", ...filter })),
  notes.map((note) => element("p.muted.skipped", {}, note)),
]);

function agreementCard(alarms) {
  const total = ([, { agreed, overruled, open }]) => agreed + overruled + open;
  const row = ([kind, { agreed, overruled, open }]) => [
    kindName(kind),
    ...[agreed, overruled, open].map(thousands),
    agreed + overruled > 0 && [
      element("span.track", {}, element("span", { style: `width: ${percent(agreed, agreed + overruled)}` })),
      percent(agreed, agreed + overruled),
    ],
  ];
  const rows = Object.entries(alarms).sort((first, second) => total(second) - total(first)).map(row);
  return element(
    "section.card.agreement",
    {},
    element("h2", {}, "How often reviewers agreed with each kind of alarm"),
    rows.length
      ? table(["Alarm", "#Corrected", "#Overruled", "#Open", "#Agreed"], rows)
      : element("p", {}, "This job raised no alarm."),
    element(
      "p.muted",
      {},
      "Corrected: an edit made the alarm go. Overruled: it was dismissed, or its segment was approved with it, ",
      "or a decision on the term took it away.",
    ),
  );
}

function passCard({ passed, checked, sample, at_most, language }) {
  const verdict = sample.read
    ? `At 95% confidence, reviewers would change at most ${Math.ceil(1000 * at_most) / 10}% of the passed segments.`
    : "Only a random sample can say whether a pass is safe. Segments that reviewers pick for themselves cannot.";
  return element(
    "section.card",
    {},
    element("h2", {}, "Whether a pass is safe"),
    element(
      "dl.tiles",
      {},
      tile("Passed", thousands(passed)),
      tile("Changed by reviewers", thousands(checked.changed), `of ${thousands(checked.read)} read`),
      tile("Changed in the sample", thousands(sample.changed), `of ${thousands(sample.read)} read`),
    ),
    element("p", {}, verdict),
    passed > sample.read &&
      element(
        "p",
        {},
        listLink(sample.read ? "Go on with the sample" : "Check a random sample", { show: "sample", language }),
      ),
    checked.read > sample.read &&
      element("p.muted", {}, "The sample ends at the first segment of its list that nobody has read."),
  );
}

const labelOffer = (enabled) =>
  offer(
    "labels",
    "Labelled rows",
    "Each approved segment with its translation before and after: to measure qelens on, to set its threshold, " +
      "to train it, and to mine for terms.",
    { enabled },
  );

function languageChoice(chosen) {
  const names = state.job.pairs.map(pairName);
  const options = ["", ...names].map((name) =>
    new Option(pairLabel(name) || "All languages", name, false, name === chosen)
  );
  const onchange = ({ target }) => go({ ...place(), language: target.value });
  return names.length > 1 && element("select", { onchange, "aria-label": "Language" }, options);
}

export const learn = jobView("learn", "lessons", (lessons) => [
  languageChoice(lessons.language),
  element("div.cards", {}, agreementCard(lessons.alarms), passCard(lessons)),
  element("section.card", {}, labelOffer(true)),
]);

function refusalCard(refusals) {
  const row = ({ segment, file, reason }) => [listLink(phrase(file), { show: "corrected", segment }), quoting(reason)];
  const rest = refusals.length - MOST_REFUSALS;
  return element(
    "section.card.refusals",
    {},
    element("h2.bad", {}, `${counted(refusals.length, "correction")} cannot go into the files`),
    table(["Segment in", "Because"], refusals.slice(0, MOST_REFUSALS).map(row)),
    element("p.muted", {}, rest > 0 && `And ${thousands(rest)} more. `, "The sheet has them all the same."),
  );
}

export const finish = jobView("finish", "finish", ({ corrected, approved, dismissed, annotatable, refusals }) => [
  element(
    "dl.tiles.card",
    {},
    tile("Left to review", listLink(thousands(state.job.todo), {})),
    tile("Corrected", listLink(thousands(corrected), { show: "corrected" })),
    tile("Approved", thousands(approved), "corrections too"),
    tile("Dismissed alarms", listLink(thousands(dismissed), { show: "dismissed" })),
  ),
  refusals.length > 0 && refusalCard(refusals),
  element(
    "section.card.offers",
    {},
    element("h2", {}, "Download"),
    offer("corrected", "Corrected files", "Those that have a correction, in their own format. Nothing else changes.", {
      enabled: corrected > refusals.length,
      selector: "button.primary",
    }),
    annotatable && offer("annotated", "Annotated files", "The same, with a comment for each alarm that is still open."),
    offer("xlsx", "Review sheet", "Every segment as it came, with its alarms, and each correction beside it."),
    offer("html", "Report", "The job as it now stands, in one page to print or to send."),
    offer(
      "baseline",
      "Baseline for CI",
      "The dismissed alarms, and those of approved segments, for a gate to let by.",
      {
        enabled: dismissed + approved > 0,
      },
    ),
    labelOffer(approved > 0),
  ),
]);
