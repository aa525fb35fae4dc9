/** The update as an equation, with each term's symbol above its number and its name below. */

import { el } from "../dom.js";
import { number } from "../format.js";
import { notation } from "../notation.js";
import { say } from "./parts.js";

/** @import { Update } from "../run/types.js" */

/** @typedef {{symbol: string, value: number, name?: string, role?: string}} Term */
/** @typedef {(Term | string)[][]} Equation phrases, between which a narrow screen may break it */

/** @type {Record<string, [string, string]>} */
const FUTURES = {
  sarsa: ["Q(s′,a′)", "next move"],
  expected_sarsa: ["Σ π Q(s′,·)", "expected next"],
};
/** @type {WeakMap<HTMLElement, string>} */
const forms = new WeakMap();
const SUPERSCRIPTS = { A: "ᴬ", B: "ᴮ" };

/** @param {Update} update @param {string} algorithm @returns {Equation} */
export function tableEquation(update, algorithm) {
  const symbol = `Q${update.learner ? SUPERSCRIPTS[update.learner] : ""}(s,a)`;
  const fresh = { symbol, value: update.new, name: "new guess", role: "new" };
  const old = { symbol, value: update.old, name: "old guess", role: "old" };
  const alpha = { symbol: notation.symbol, value: update.alpha };
  const target = targetTerms(update, algorithm);
  if (notation.form === "error") {
    return [
      [fresh, "←", old],
      ["+", alpha, "×"],
      ["(", ...target, "−", old, ")"],
    ];
  }
  const kept = { symbol: `(1 − ${notation.symbol})`, value: 1 - update.alpha };
  return [
    [fresh, "←", kept, "×", old],
    ["+", alpha, "×", "(", ...target, ")"],
  ];
}

/** @param {Update} update @param {string} algorithm @returns {Equation} */
export function linearEquation(update, algorithm) {
  const prediction = { symbol: "w·φ(s,a)", value: update.old, name: "prediction", role: "old" };
  const target = { symbol: "target", value: update.target, role: "new" };
  return [
    [target, "=", ...targetTerms(update, algorithm)],
    ["vs", prediction],
  ];
}

/** @param {Update} update @param {string} algorithm @returns {(Term | string)[]} */
function targetTerms(update, algorithm) {
  const reward = { symbol: "r", value: update.reward, name: "reward", role: "reward" };
  if (update.terminated)
    return [reward, "+", { symbol: "no future", value: 0, name: "episode over", role: "none" }];
  const other = update.learner === "A" ? SUPERSCRIPTS.B : SUPERSCRIPTS.A;
  const [symbol, name] = update.learner
    ? [`Q${other}(s′,a*)`, "second opinion"]
    : (FUTURES[algorithm] ?? ["max Q(s′,·)", "best next"]);
  return [
    reward,
    "+",
    { symbol: "γ", value: update.gamma },
    "×",
    { symbol, value: update.future, name, role: "next" },
  ];
}

/**
 * While the equation keeps its form only its numbers are rewritten, which is quicker to paint.
 * @param {HTMLElement} host @param {Equation} equation
 */
export function showEquation(host, equation) {
  const form = JSON.stringify(equation, (key, value) => (key === "value" ? undefined : value));
  if (forms.get(host) !== form) {
    forms.set(host, form);
    host.replaceChildren(
      ...equation.map((phrase) => el("span", { class: "phrase" }, phrase.map(termNode))),
    );
  }
  const terms = equation.flat().filter((term) => typeof term !== "string");
  host.querySelectorAll("b").forEach((figure, index) => {
    say(figure, number(terms[index].value, 4));
    figure.title = number(terms[index].value, 15);
  });
}

/** @param {Term | string} term */
function termNode(term) {
  if (typeof term === "string") return el("span", { class: "operator" }, term);
  const parts = [el("i", {}, term.symbol), el("b"), el("small", {}, term.name ?? "")];
  return el("span", { class: `term ${term.role ?? "rate"}` }, parts);
}
