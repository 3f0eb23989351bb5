// Sending a job, following its progress, and keeping its segments in step with the graph.

const LARGEST_UPLOAD = 10 * 1024 * 1024;
const jobView = new JobView(findingActions);
const uploadForm = byId("upload");
let shownVersion = 0;

function showProgress(text, done, total) {
  const bar = uploadForm.querySelector("progress");
  bar.hidden = !text;
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  uploadForm.querySelector("output").value = text;
  uploadForm.querySelector("button").disabled = Boolean(text);
}

function showUploadForm(shown) {
  uploadForm.hidden = !shown;
  byId("opened").hidden = shown;
  if (shown) sessionStorage.removeItem("job");
  if (shown) shownVersion = 0;
}

async function openJob(job) {
  try {
    for (let state; !(state = await get(`jobs/${job}`)).finished; await pause(0.2)) {
      showProgress(`Scored ${thousands(state.scored)} of ${thousands(state.segments)}`, state.scored, state.segments);
    }
    const view = await get(`jobs/${job}/segments`);
    const whole = await get(`jobs/${job}/overview`);
    sessionStorage.job = job;
    shownVersion = view.version;
    showUploadForm(false);
    fill(byId("job-title"), whole.title);
    fill(byId("notes"), whole.notes.join(" "));
    fill(byId("signature"), whole.signature);
    jobView.open(whole.overview, view.segments);
    choosePair(jobView.segments[0]);
  } catch (error) {
    showUploadForm(true);
    throw error;
  } finally {
    showProgress("");
  }
}

const refreshJob = latestOnly(0,
  () => shownVersion && get(`jobs/${sessionStorage.job}/segments`, { since: shownVersion }),
  (view) => {
    if (!view || !shownVersion || view.version === shownVersion) return;
    shownVersion = view.version;
    jobView.update(view.segments);
    refreshOverview();
  });

// Apart from the segments, since adding up a large job takes longer than scoring a few of them.
const refreshOverview = latestOnly(0.3, () => shownVersion && get(`jobs/${sessionStorage.job}/overview`), (whole) => {
  if (!whole) return;
  fill(byId("signature"), whole.signature);
  jobView.drawOverview(whole.overview);
});

async function sendJob() {
  const body = new FormData(uploadForm);
  if (!body.get("sources").name) body.delete("sources");
  if ([...body.values()].reduce((sum, value) => sum + (value.size ?? 0), 0) > LARGEST_UPLOAD) {
    throw new Refusal("The page takes 10 MB at most. Gzip or split the job, or use qelens score.");
  }
  fill(byId("status"));
  showProgress("Reading");
  const response = await request("jobs", { method: "POST", body }).finally(() => showProgress(""));
  await openJob((await response.json()).job);
}

async function download(what) {
  const response = await request(`jobs/${sessionStorage.job}/${what}`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  await pause(60);
  URL.revokeObjectURL(href);
}

uploadForm.onsubmit = (event) => {
  event.preventDefault();
  sendJob();
};
uploadForm.ondragover = (event) => event.preventDefault();
uploadForm.ondrop = (event) => {
  if (event.target.name === "sources") return;
  event.preventDefault();
  uploadForm.elements.files.files = event.dataTransfer.files;
  uploadForm.requestSubmit();
};
byId("another").onclick = () => {
  uploadForm.reset();
  showUploadForm(true);
};
for (const control of document.querySelectorAll("[data-download]")) control.onclick = () => download(control.dataset.download);
