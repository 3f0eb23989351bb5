// The pair being typed, the page's views, and starting up.

const refreshPreview = latestOnly(0.12, async () => {
  const { source, translation } = Object.fromEntries(new FormData(byId("typing")));
  if (!source.trim() || !translation.trim()) return [];
  const body = { segments: [{ source, translation }], ...tags(chosenLanguages()) };
  return post("preview", body).then(
    (packed) => segmentCard(unpack(packed)[0], findingActions),
    (error) => element("p.card.bad", {}, error.message));
}, (content) => fill(byId("preview"), content));

const VIEWS = { try: refreshPreview, review: refreshJob, terms: refreshTerms, queue: refreshQueue };

function showView() {
  const name = Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? "try";
  for (const section of document.querySelectorAll("[data-view]")) section.hidden = section.dataset.view !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  // A job names its own languages.
  byId("pair").hidden = !byId("pair").length || name === "review";
  byId("languages").hidden = byId("pair").length > 0 || name === "review";
  VIEWS[name]();
}

const about = await get("about");
fill(byId("pair"), about.pairs.map((pair) => new Option(pair.join(" → "), pair.join(" "))));
fill(byId("signature"), about.signature);
document.body.classList.toggle("no-graph", !about.has_graph);
byId("typing").oninput = byId("languages").oninput = refreshPreview;
byId("pair").onchange = onhashchange = showView;
document.addEventListener("decided", showView);
// Colleagues may have decided something while this page was out of sight.
addEventListener("focus", refreshJob);
showView();
if (sessionStorage.job) openJob(sessionStorage.job);
