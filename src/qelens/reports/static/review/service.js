// Talking to the service, and telling the user what came of it.

const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/** A failure whose message is for the user. */
class Refusal extends Error {}

function askForToken() {
  const dialog = byId("signing-in");
  if (!dialog.open) dialog.showModal();
  return new Promise((resume) => dialog.addEventListener("close", () => {
    sessionStorage.token = dialog.querySelector("input").value.replace(/[^!-~]/g, "");
    resume();
  }, { once: true }));
}

/** Waits out a busy service, and throws the service's own explanation of any other failure. */
async function request(path, options = {}, triesLeft = 5) {
  const headers = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Refusal("The service does not answer. Is it still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) await askForToken();
  else if (response.status === 503 && triesLeft) await pause(response.headers.get("Retry-After"));
  else throw new Refusal((await response.json().catch(() => ({}))).detail ?? response.statusText);
  return request(path, options, Math.max(triesLeft - 1, 0));
}

const get = async (path, query = {}) => (await request(`${path}?${new URLSearchParams(query)}`)).json();
const post = async (path, body) => (await request(path, { method: "POST", body: JSON.stringify(body) })).json();

/** Runs `work` for the newest call only, so that a slow answer never replaces a later one. */
function latestOnly(delay, work, draw) {
  let newest = 0;
  return async () => {
    const mine = ++newest;
    await pause(delay);
    const result = mine === newest && await work();
    if (mine === newest) draw(result);
  };
}

function say(content, style = "") {
  const dismiss = button("button.link", () => fill(byId("status")), "✕");
  dismiss.ariaLabel = "Dismiss";
  fill(byId("status"), content, dismiss).className = style;
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  say(element("span", {}, event.reason.message), "failed");
});

function languageOf(tag) {
  try {
    const locale = new Intl.Locale(tag);
    return { lang: tag, dir: (locale.getTextInfo?.() ?? locale.textInfo)?.direction ?? "auto" };
  } catch {
    return { lang: tag, dir: "auto" };
  }
}

/** The pair chosen at the top of the page, in the form that a segment has its own. */
function chosenLanguages() {
  const typed = [byId("source-lang").value.trim(), byId("target-lang").value.trim()];
  const [sourceLanguage, targetLanguage] = (byId("pair").length ? byId("pair").value.split(" ") : typed).map(languageOf);
  return { sourceLanguage, targetLanguage };
}

function choosePair({ sourceLanguage, targetLanguage }) {
  const base = (tags) => tags.replace(/-\S*/g, "");
  const wanted = `${sourceLanguage.lang} ${targetLanguage.lang}`;
  const options = [...byId("pair").options];
  const fitting = options.find(({ value }) => value === wanted) ?? options.find(({ value }) => base(value) === base(wanted));
  if (fitting) fitting.selected = true;
}

const tags = ({ sourceLanguage, targetLanguage }) => ({ source_lang: sourceLanguage.lang, target_lang: targetLanguage.lang });
