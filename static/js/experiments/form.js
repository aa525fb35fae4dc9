/** The form: it shows an experiment, and reads one back. */

import { el, find } from "../dom.js";
import { count } from "../format.js";
import { inNotation } from "../notation.js";
import { readNumber } from "../typed.js";

/** @import { Spec, Value } from "./jobs.js" */
/** @typedef {{title: string, enum?: string[], default: Value}} Field */

const main = find("main", HTMLElement);
/** @type {Record<string, Field>} */
const FIELDS = JSON.parse(main.dataset.fields ?? "");
/** @type {Record<string, string>} */
const CHOICES = JSON.parse(main.dataset.choices ?? "");
/** @type {Record<string, Value[]>} */
const SUGGESTED = {
  alpha: [0.05, 0.2, 0.5, 1],
  epsilon: [0.05, 0.2, 0.5, 0.8],
  gamma: [0.3, 0.6, 0.9, 0.99],
  algorithm: ["q_learning", "sarsa"],
  planning_steps: [0, 5, 50],
  features: ["buckets", "tile_coding"],
  buckets: [2, 5, 10, 20],
  temperature: [0.1, 1, 10],
  initial_q: [0, 5, 10],
  episode_limit: [10, 100, 1000],
};
const OWN_WORLD = "";

export const form = find("main > form", HTMLFormElement);
const world = find("#world", HTMLSelectElement);
const seeds = find("#seeds", HTMLInputElement);
const steps = find("#steps", HTMLInputElement);
const axes = [...form.querySelectorAll(".axis")].map((axis) => ({
  menu: find("select", HTMLSelectElement, axis),
  values: find(".values", HTMLElement, axis),
}));
const fixed = [
  .../** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (
    form.querySelectorAll("#fixed [name]")
  ),
];
let ownWorld = "";

/** @typedef {(typeof axes)[number]} Axis */

/** @param {Spec} spec @param {string} [worldName] of a world that is no preset */
export function showSpec(spec, worldName = "Your own world") {
  if (spec.world_toml && spec.world_toml !== ownWorld) {
    ownWorld = spec.world_toml;
    world.querySelector(`[value="${OWN_WORLD}"]`)?.remove();
    world.prepend(el("option", { value: OWN_WORLD }, worldName));
  }
  world.value = spec.world_toml ? OWN_WORLD : (spec.world ?? "bear");
  seeds.value = count(spec.seeds);
  steps.value = count(spec.steps);
  const varied = Object.entries(spec.settings).filter(([, value]) => Array.isArray(value));
  axes.forEach((axis, index) => {
    const [name, values] = varied[index] ?? ["", []];
    axis.menu.value = name;
    showValues(axis, [values].flat());
  });
  for (const control of fixed) {
    const value = spec.settings[control.name];
    control.value = Array.isArray(value) ? "" : String(value === null ? "default" : (value ?? ""));
  }
  showFixed();
}

/** What is not a number goes as it was typed, and the server says what is wrong. @returns {Spec} */
export function readSpec() {
  const varied = axes.filter(({ menu }) => menu.value);
  const settings = [
    ...varied.map((axis) => [axis.menu.value, readValues(axis)]),
    ...givenControls().map(({ name, value }) => [name, read(value)]),
  ];
  return {
    ...(world.value === OWN_WORLD ? { world_toml: ownWorld } : { world: world.value }),
    seeds: /** @type {number} */ (read(seeds.value)),
    steps: /** @type {number} */ (read(steps.value)),
    settings: Object.fromEntries(settings),
  };
}

/** A number as people type it: "10,000", "0,5" or "−1". @param {string} text @returns {Value} */
function read(text) {
  const word = text.replaceAll(/[\s_]/g, "").replace("−", "-");
  if (word.toLowerCase() === "default") return null;
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(word);
  return readNumber(isGrouped ? word.replaceAll(",", "") : word) ?? text.trim();
}

/** A comma parts values, unless spaces or semicolons do. @param {Axis} axis */
function readValues({ menu, values }) {
  const inputs = [...values.querySelectorAll("input")];
  if (FIELDS[menu.value].enum) return inputs.filter((box) => box.checked).map((box) => box.value);
  const text = inputs[0].value.trim();
  const words = text.split(/[\s;]/.test(text) ? /,?[\s;]+/ : ",");
  return words
    .flatMap((word) => (word.includes(".") ? word.split(",") : word.replace(/,$/, "")))
    .filter(Boolean)
    .map(read);
}

/** @param {Axis} axis @param {Value[]} chosen */
function showValues({ menu, values }, chosen) {
  const field = FIELDS[menu.value];
  if (!field) {
    values.replaceChildren();
  } else if (field.enum) {
    const boxes = field.enum
      .filter((choice) => choice !== "custom")
      .map((value) => {
        const box = el("input", { type: "checkbox", value, checked: chosen.includes(value) });
        return el("label", {}, box, CHOICES[value]);
      });
    values.replaceChildren(el("fieldset", { "aria-label": inNotation(field.title) }, boxes));
  } else {
    const value = chosen.map((each) => each ?? "default").join(", ");
    const label = inNotation(`Values of ${field.title}`);
    values.replaceChildren(el("input", { value, "aria-label": label, autocomplete: "off" }));
  }
}

/** @param {string} name */
function isVaried(name) {
  return axes.some(({ menu }) => menu.value === name);
}

function givenControls() {
  return fixed.filter(({ name, value }) => value.trim() && !isVaried(name));
}

function showFixed() {
  for (const control of fixed)
    control.parentElement?.toggleAttribute("hidden", isVaried(control.name));
  for (const { menu } of axes) {
    for (const option of menu.options) {
      option.disabled = Boolean(option.value) && !option.selected && isVaried(option.value);
    }
  }
  const words = givenControls().map(({ name, value }) => {
    const { title } = FIELDS[name];
    return CHOICES[value] ?? `${title.match(/ ([αεγτ])$/)?.[1] ?? title}\u00a0=\u00a0${value}`;
  });
  find("#fixed-words", HTMLElement).textContent = inNotation(
    words.length ? `(${words.join(", ")})` : "",
  );
}

for (const axis of axes) {
  axis.menu.addEventListener("change", () => {
    const name = axis.menu.value;
    showValues(axis, SUGGESTED[name] ?? FIELDS[name]?.enum ?? [100, 1000, 10000]);
    // An α that suits one kind of features may blow up another.
    if (name === "features") find("[name=alpha]", HTMLInputElement).value = "";
  });
}
form.addEventListener("change", showFixed);
