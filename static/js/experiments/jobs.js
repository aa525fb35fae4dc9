/** Running an experiment on the server: start it, watch it, and get its findings. */

import { isLost, Refusal, request } from "../api.js";
import { sleep } from "../run/throttle.js";

/**
 * @typedef {number | string | null} Value
 *
 * @typedef {object} Spec
 * @property {string | null} [world] a preset's name
 * @property {string | null} [world_toml]
 * @property {number} seeds the seeds are 0, 1, 2 and so on
 * @property {number} steps
 * @property {Record<string, Value | Value[]>} settings a list varies a setting
 *
 * @typedef {object} Curve its 95% interval is mean ± margin
 * @property {number[]} steps
 * @property {(number | null)[]} mean
 * @property {(number | null)[]} margin
 * @property {number[]} seeds
 *
 * @typedef {object} Findings of one variant
 * @property {string} label
 * @property {Record<string, Value>} varied
 * @property {Record<string, Value>} settings
 * @property {number} seeds finished so far
 * @property {number} diverged
 * @property {Record<"return" | "reward" | "value" | "error", Curve>} curves
 * @property {number | null} optimal_value
 * @property {number | null} optimal_share
 * @property {Record<string, number>} ends shares of seeds, by names such as "the die"
 * @property {Record<string, number>} end_seeds a typical seed with each end
 * @property {{typical: number, best: number, worst: number} | null} picks
 *
 * @typedef {object} Summary
 * @property {string} world
 * @property {number} seeds
 * @property {number} steps
 * @property {boolean} exact
 * @property {{name: string, title: string, labels: string[]}[]} varied
 * @property {string[]} ends those that some seed has
 * @property {Findings[]} variants
 * @property {string[]} remarks
 *
 * @typedef {{title: string, about: string, data: any[], layout: any}} Figure
 * @typedef {{headline: string, overview: string[][], figures: Record<string, Figure>}} Charts
 *
 * @typedef {object} Report
 * @property {string} id
 * @property {"running" | "done" | "cancelled" | "failed"} status
 * @property {number} progress from 0 to 1
 * @property {string | null} link the query of a link to the Experiments page
 * @property {Summary | null} summary
 * @property {Charts | null} charts
 */

// A quick job is asked often and only whether it is done; a slow one seldom, for all it has.
const QUICK_MS = 600;
const QUICK_PAUSE = 20;
const SLOW_PAUSE = 400;

/**
 * Resolves once the job has ended. Aborting `signal` cancels it, and gives the seeds done so far.
 * A job that the server has lost is started again.
 * @param {Spec} spec
 * @param {{onProgress?: (report: Report) => unknown, signal?: AbortSignal, charts?: boolean}} [options]
 * @returns {Promise<Report & {summary: Summary}>}
 */
export async function runExperiment(spec, { onProgress, signal, charts = false } = {}) {
  const started = performance.now();
  let report = await request("POST", "api/experiments", spec);
  do {
    await onProgress?.(report);
    const partial = performance.now() - started > QUICK_MS;
    await sleep(partial ? SLOW_PAUSE : QUICK_PAUSE);
    const path = `api/experiments/${report.id}?partial=${partial}&charts=${charts}`;
    report = await request(signal?.aborted ? "DELETE" : "GET", path).catch(async (error) => {
      if (!isLost(error)) throw error;
      return { ...(await request("POST", "api/experiments", spec)), status: "running" };
    });
  } while (report.status === "running");
  if (report.status === "failed") throw new Refusal("The experiment failed on the server.", 500);
  return report;
}

/**
 * Makes one seed of an experiment into a stored run, trained just as far.
 * @param {Spec} spec
 * @param {Findings} variant
 * @param {number} seed
 * @returns {Promise<string>} the run's id
 */
export async function replaySeed({ world, world_toml, steps }, { settings }, seed) {
  let state = await request("POST", "api/runs?since=", { world, world_toml, seed, settings });
  for (let join = false; state.steps < steps && !state.diverged; join = true) {
    const path = `api/runs/${state.id}/train?since=&join=${join}`;
    state = await request("POST", path, { steps: steps - state.steps });
  }
  return state.id;
}
