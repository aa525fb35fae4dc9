/** The card that works out the latest update. All its numbers come from the server. */

import { el, find } from "../dom.js";
import { count, number } from "../format.js";
import { inNotation, notation, onNotation } from "../notation.js";
import { throttled } from "../run/throttle.js";
import { tableNodes } from "../table.js";
import { linearEquation, showEquation, tableEquation } from "./equation.js";
import { announce, part, say } from "./parts.js";
import { CHOICES, whatHappened, whatToNotice } from "./story.js";

/** @import { Session } from "../run/session.js" */
/** @import { State, Update } from "../run/types.js" */

/** @param {Session} session */
export function mountWorkedUpdate(session) {
  const weights = find("[data-part=weights]", HTMLDetailsElement);
  const showWeights = throttled(() => listWeights(session));
  weights.addEventListener("toggle", () => weights.open && showWeights());
  onNotation(() => show(session.state));
  session.watch(({ state, command, pace }) => {
    show(state);
    weights.hidden = !isLinear(state);
    if (weights.open && !weights.hidden) showWeights(!pace);
    if (pace) return;
    if (command === "step" && state.last) announce(spoken(state.last, state));
    if (command === "place") announce(`The bear is at ${place(state.position)}.`);
  });
}

/** One weight for each bucket and move is just a table, and reads best as one. @param {State} state */
function isLinear({ settings }) {
  return !["tabular", "buckets"].includes(settings.features);
}

/** @param {State} state */
function show(state) {
  const { last } = state;
  part("update-empty").hidden = last !== null;
  part("update-worked").hidden = last === null;
  part("choice").hidden = last === null;
  say(part("happened"), last ? whatHappened(last) : "");
  if (!last) return;
  part("choice").dataset.choice = last.choice;
  say(part("choice"), CHOICES[last.choice]);
  const equation = (isLinear(state) ? linearEquation : tableEquation)(
    last,
    state.settings.algorithm,
  );
  showEquation(part("equation"), equation);
  part("gradient").replaceChildren(...(isLinear(state) ? gradientNodes(last, state) : []));
  say(part("notice"), inNotation(whatToNotice(last, state)));
}

/** @param {Update} update @param {State} state */
function gradientNodes(update, state) {
  const [alpha, prediction, target, after] = [
    update.alpha,
    update.old,
    update.target,
    update.new,
  ].map((value) => number(value, 4));
  const subtracted = update.target < 0 ? `(${target})` : target;
  const rule = `w ← w − ${notation.symbol} (prediction − target) φ`;
  const weights = state.last_features.map(({ name, value, before, weight }) =>
    el(
      "li",
      {},
      `${name} (φ = ${number(value, 3)}): `,
      el("b", {}, `${number(before, 4)} → ${number(weight, 4)}`),
    ),
  );
  return [
    el(
      "p",
      {},
      el("span", {}, rule),
      " ",
      el("span", {}, `= w − ${alpha} × (${prediction} − ${subtracted}) × φ`),
    ),
    el(
      "ul",
      {},
      weights,
      el("li", { class: "result" }, "prediction: ", el("b", {}, `${prediction} → ${after}`)),
    ),
  ];
}

/** @param {Session} session */
async function listWeights(session) {
  /** @type {{count: number, weights: [string, number][]} | null} */
  const found = await session.ask("/weights").catch(() => null);
  if (!found) return;
  const rows = found.weights.map(([name, weight]) => [name, number(weight, 4)]);
  const heading =
    rows.length < found.count ? `The ${rows.length} largest of ${count(found.count)}` : "Feature";
  part("weights-table").replaceChildren(...tableNodes([heading, "w"], rows));
}

/** @param {number[]} position */
function place([row, col]) {
  return `row ${number(row, 3)}, column ${number(col, 3)}`;
}

/** @param {Update} update @param {State} state */
function spoken(update, state) {
  const change = `Its value went from ${number(update.old, 3)} to ${number(update.new, 3)}.`;
  const where = update.terminated || update.truncated ? "A new episode starts at" : "Now at";
  return `${whatHappened(update)} ${change} ${where} ${place(state.position)}.`;
}
