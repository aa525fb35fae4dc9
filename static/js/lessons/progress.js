/** How far this browser has come in each lesson. */

import { recall, remember } from "../stored.js";

/** @import { Outline, Progress } from "./types.js" */

/** @param {string} name @returns {Progress | null} */
export function progressIn(name) {
  return recall(`lesson.${name}`, null);
}

/** @param {string} name @param {Progress} progress */
export function keepProgress(name, progress) {
  remember(`lesson.${name}`, progress);
}

/** @param {Outline} outline @returns {Progress} */
export function freshProgress({ name, steps }) {
  const finished = progressIn(name)?.finished ?? false;
  const titles = steps.map((step) => step.title);
  return { titles, steps: [], run: null, view: steps[0].view, sweep: 0, finished };
}

/** What was kept, unless the lesson's steps have changed since. @param {Outline} outline */
export function resumedProgress(outline) {
  const [kept, fresh] = [progressIn(outline.name), freshProgress(outline)];
  return kept && String(kept.titles) === String(fresh.titles) ? kept : fresh;
}

/** @param {Progress | null} progress */
export function stepsDone(progress) {
  return progress?.steps.filter((notes) => notes.outcome).length ?? 0;
}
