// Adding a job, from files or from a folder.

import { go } from "../address.js";
import { byId, fill, quoting } from "../dom.js";
import { numbered, Refusal, request } from "./service.js";

const MOST_FILES = 1000;
const LEFT_OUT = /(^|\/)(\.|node_modules\/)/;
const PACKED = /\.(gz|xls[xm]|parquet|sdl[pr]px|mqxlz)$/i;
const PACK_FROM_BYTES = 100_000;

const form = byId("upload");
const endings = form.dataset.endings.split(" ");
const largest = Number(form.dataset.largest);
// What was chosen last, as { name, file }. It stays, so that it can be sent again with other options.
let chosen = [];

const mayHoldText = ({ name }) =>
  !LEFT_OUT.test(name) && endings.some((ending) => name.toLowerCase().replace(/\.gz$/, "").endsWith(ending));

/** The service unpacks whatever is gzipped, so large files fit its limit. */
const packed = (file) =>
  file.size < PACK_FROM_BYTES || PACKED.test(file.name)
    ? file
    : new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();

async function formData() {
  if (!chosen.length) throw new Refusal("Choose files or a folder that has translations.");
  if (chosen.length > MOST_FILES) throw new Refusal("That is over 1,000 files. Choose a smaller folder.");
  const body = new FormData(form);
  const [sources] = form.elements.sources.files;
  body.delete("sources");
  if (sources) body.append("sources", await packed(sources), sources.name);
  for (const { name, file } of chosen) body.append("files", await packed(file), name);
  const size = [...body.values()].reduce((sum, value) => sum + (value instanceof Blob ? value.size : 0), 0);
  if (size > largest) throw new Refusal(`That is over ${largest >> 20} MB, even when packed. Split the job.`);
  return body;
}

async function upload() {
  const controls = form.querySelector("fieldset");
  if (controls.disabled) return;
  const problem = fill(form.querySelector(".problem"));
  // Disabled controls would be left out of it.
  const collecting = formData();
  controls.disabled = true;
  try {
    const body = await collecting;
    const content = [chosen.map(({ name, file }) => [name, file.lastModified]), [...body].map(String)];
    const { job } = await numbered(content, async (number) => {
      body.set("job", String(number));
      return (await request("jobs", { method: "POST", body })).json();
    });
    choose([]);
    form.reset();
    go({ view: "review", job });
  } catch (error) {
    fill(problem, quoting(error.message));
    if (/“(Source|Target|Translation|Encoding)/.test(error.message)) form.querySelector("details").open = true;
  } finally {
    controls.disabled = false;
  }
}

function choose(files) {
  chosen = files;
  const names = files.slice(0, 3).map(({ name }) => name).join(", ");
  fill(form.elements.chosen, names, files.length > 3 && ` and ${files.length - 3} more`);
  fill(form.querySelector(".problem"));
}

/** The files under something that was dropped. A folder gives its entries a batch at a time. */
async function filesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [{ name, file: await new Promise((done, fail) => entry.file(done, fail)) }];
  const found = [];
  const reader = entry.createReader();
  const batch = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let entries; !LEFT_OUT.test(`${name}/`) && (entries = await batch()).length;) {
    found.push(...(await Promise.all(entries.map(filesIn))).flat().filter(mayHoldText));
  }
  return found;
}

export function connectUpload() {
  byId("files").onchange = ({ target }) => choose([...target.files].map((file) => ({ name: file.name, file })));
  byId("folder").onchange = ({ target }) =>
    choose([...target.files].map((file) => ({ name: file.webkitRelativePath, file })).filter(mayHoldText));
  form.onsubmit = (event) => {
    event.preventDefault();
    upload();
  };
  form.ondragover = (event) => event.preventDefault();
  form.ondrop = async (event) => {
    if (event.target.name === "sources") return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    choose((await Promise.all(entries.map(filesIn))).flat());
    upload();
  };
}
