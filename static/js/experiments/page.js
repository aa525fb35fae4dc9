/** The Experiments page: it begins from a link, from a run, or from a ready question. */

import { Refusal, request, requestText } from "../api.js";
import { find } from "../dom.js";
import { inNotation } from "../notation.js";
import { recall } from "../stored.js";
import { investigate, saveCsv } from "./findings.js";
import { form, readSpec, showSpec } from "./form.js";
import { warmUp } from "./plots.js";

/** @import { Ask } from "./findings.js" */
/** @import { Spec } from "./jobs.js" */

const main = find("main", HTMLElement);
const error = find("#error", HTMLElement);
const buttons = [...find("#questions", HTMLElement).querySelectorAll("button")];
/** @type {{linked: Spec | null, questions: Record<string, Ask>}} */
const { linked, questions } = JSON.parse(main.dataset.start ?? "");
const firstSpec = Object.values(questions)[0].spec;
let touched = false;

/** @param {Spec} spec */
async function run(spec) {
  const id = Object.keys(questions).find((id) => same(questions[id].spec, spec));
  const varied = Object.values(spec.settings).filter(Array.isArray).length;
  const own = { question: "Your experiment", lead: varied === 2 ? "heat: value" : "ends" };
  touched = true;
  await reporting(() =>
    investigate({ ...(id ? questions[id] : own), spec }, (link) => {
      main.classList.add("asked");
      for (const button of buttons) button.ariaPressed = String(button.value === id);
      history.replaceState(null, "", link ? `?${link}` : location.pathname);
      find("#asked", HTMLElement).scrollIntoView({ block: "nearest" });
    }),
  );
}

/** @param {Spec[]} specs */
function same(...specs) {
  const [a, b] = specs.map(({ world, seeds, steps, settings }) =>
    JSON.stringify([world, seeds, steps, Object.entries(settings).sort()]),
  );
  return a === b;
}

/** @param {() => Promise<unknown>} work */
async function reporting(work) {
  error.textContent = "";
  try {
    await work();
  } catch (failure) {
    error.textContent = inNotation(/** @type {Error} */ (failure).message);
    error.scrollIntoView({ block: "nearest" });
    if (!(failure instanceof Refusal)) throw failure;
  }
}

/** Fills the form with a run's world and settings, and varies ε around its own. @param {string} id */
async function startFrom(id) {
  const path = `api/runs/${encodeURIComponent(id)}`;
  const [state, own, world_toml] = await Promise.all([
    request("GET", `${path}?since=`),
    request("GET", `${path}/settings`),
    requestText("GET", `${path}/world.toml`),
  ]);
  if (touched) return;
  const { settings } = state;
  const name = settings.exploration === "softmax" ? "temperature" : "epsilon";
  const around = name === "epsilon" ? [0.05, 0.2, 0.5] : [0.1, 1, 10];
  const values = [...new Set([...around, settings[name]])].sort((a, b) => a - b);
  const steps = Math.min(Math.max(state.steps, firstSpec.steps), 100_000);
  const spec = {
    world_toml,
    seeds: 200,
    steps,
    settings: { ...own, [name]: values },
  };
  showSpec(spec, "The world of your run");
}

form.addEventListener("input", () => {
  touched = true;
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run(readSpec());
});
for (const button of buttons) {
  button.addEventListener("click", () => {
    showSpec(questions[button.value].spec);
    run(questions[button.value].spec);
  });
}
const csvMenu = find("#csv-menu", HTMLElement);
for (const button of csvMenu.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    csvMenu.hidePopover();
    reporting(() => saveCsv(button.value));
  });
}

showSpec(linked ?? firstSpec);
const named = new URLSearchParams(location.search).get("run");
const current = recall("currentRun", "");
if (linked) run(linked);
else if (named) reporting(() => startFrom(named));
else if (current) startFrom(current).catch(() => {}); // that run may have been deleted since
if (!linked) reporting(warmUp);
