/** Running the experiment that was asked for, and showing what it finds. */

import { isLost, requestText } from "../api.js";
import { el, find } from "../dom.js";
import { downloadText } from "../files.js";
import { count } from "../format.js";
import { inNotation } from "../notation.js";
import { Charts } from "./charts.js";
import { runExperiment } from "./jobs.js";
import { offerSeeds, showOverview } from "./seeds.js";

/** @import { Report, Spec, Summary } from "./jobs.js" */
/** @typedef {{spec: Spec, question: string, lead: string}} Ask */

const PATIENCE = 400; // ms before progress is worth showing

const section = find("#findings", HTMLElement);
const results = find("#results", HTMLElement);
const running = find("#running", HTMLElement);
const exports = find("#exports", HTMLElement);
const status = find("#status", HTMLElement);
const charts = new Charts(pick);

let job = new AbortController();
/** @type {{ask: Ask, report: Report, summary: Summary} | undefined} */
let shown;

/**
 * Cancels the experiment before. `onStart` is called once the server has accepted this one.
 * @param {Ask} ask
 * @param {(link: string | null) => void} onStart
 */
export async function investigate(ask, onStart) {
  job.abort();
  const mine = new AbortController();
  job = mine;
  const askedAt = performance.now();
  let begun = false;
  /** @param {Report} report */
  const onProgress = async (report) => {
    if (job !== mine) return;
    if (!begun) {
      begin(ask);
      onStart(report.link);
    }
    begun = true;
    running.hidden = report.status !== "running" || performance.now() - askedAt < PATIENCE;
    find("progress", HTMLProgressElement).value = report.progress;
    await show(ask, report);
  };
  try {
    const options = { onProgress, signal: mine.signal, charts: true };
    await onProgress(await runExperiment(ask.spec, options));
  } catch (error) {
    if (job !== mine) return;
    if (exports.hidden) status.textContent = "Stopped.";
    throw error;
  } finally {
    if (job === mine) running.hidden = true;
  }
}

/** @param {Ask} ask */
function begin({ question }) {
  section.hidden = false;
  exports.hidden = true;
  results.classList.add("stale");
  find("#asked", HTMLElement).textContent = inNotation(question);
  status.textContent = "Running…";
}

/** @param {Ask} ask @param {Report} report */
async function show(ask, report) {
  const { summary, charts: made } = report;
  if (!summary || !made) return;
  if (shown?.ask !== ask) charts.clear();
  shown = { ask, report, summary };
  const finished = summary.variants.reduce((sum, { seeds }) => sum + seeds, 0);
  const planned = count(summary.seeds * summary.variants.length);
  const words = {
    running: "Running…",
    done: "Click a result to open one of its bears.",
    cancelled: `Cancelled after ${count(finished)} of ${planned} runs.`,
    failed: "",
  };
  const text = `${made.headline}. ${words[report.status]}`;
  if (status.textContent !== text) status.textContent = text;
  exports.hidden = report.status === "running";
  results.hidden = !finished;
  results.classList.remove("stale");
  const remarks = summary.remarks.map((remark) => el("li", {}, inNotation(remark)));
  find("#remarks", HTMLElement).replaceChildren(...remarks);
  showOverview(made.overview, pick);
  if (finished) await charts.show(made.figures, ask.lead);
}

/** @param {number} variant @param {number} [end] */
function pick(variant, end) {
  if (!shown) return;
  const { variants, ends } = shown.summary;
  offerSeeds(shown.ask.spec, variants[variant], end === undefined ? undefined : ends[end]);
}

/** An experiment that the server has forgotten is run again. @param {string} table */
export async function saveCsv(table) {
  if (!shown) return;
  const { ask, report } = shown;
  /** @param {Report} report */
  const fetchCsv = ({ id }) =>
    requestText("GET", `api/experiments/${id}/results.csv?table=${table}`);
  const text = await fetchCsv(report).catch(async (error) => {
    if (!isLost(error)) throw error;
    await investigate(ask, () => {});
    return fetchCsv(shown?.report ?? report);
  });
  // The byte order mark makes Excel read α and ε.
  downloadText(`experiment-${table}.csv`, `\ufeff${text}`, "text/csv");
}

find("#cancel", HTMLButtonElement).addEventListener("click", () => job.abort());
find("#share", HTMLButtonElement).addEventListener("click", () => {
  const dialog = find("#link-dialog", HTMLDialogElement);
  const field = find("input", HTMLInputElement, dialog);
  const link = shown?.report.link;
  const root = find("main", HTMLElement).dataset.address;
  field.value = link ? `${root}?${link}` : "This world is too large for a link.";
  dialog.showModal();
  field.select();
});
