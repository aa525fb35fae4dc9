/**
 * How the user's course writes the update, for the whole site: α or η, and in which form.
 * Markup opts in with `data-notation` on any element whose own text holds an α.
 */

import { el } from "./dom.js";
import { recall, remember } from "./stored.js";

/** @typedef {{symbol: "α" | "η", form: "average" | "error"}} Notation */

/** @type {Notation} */
export const notation = { symbol: "α", form: "average", ...recall("notation", {}) };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onNotation(listener) {
  listeners.push(listener);
}

/** A text written with α, in the user's symbol. @param {string} text */
export function inNotation(text) {
  return text.replaceAll(/[αη]/g, notation.symbol);
}

/** Rewrites the page's marked text and labels. */
function applyNotation() {
  for (const element of document.querySelectorAll("[data-notation]")) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())
      walker.currentNode.nodeValue = inNotation(walker.currentNode.nodeValue ?? "");
    const label = element.getAttribute("aria-label");
    if (label) element.setAttribute("aria-label", inNotation(label));
  }
}

/** Two labelled menus with which to choose. */
export function notationControls() {
  const forms = { average: "(1 − α) old + α target", error: "old + α × error" };
  return el(
    "div",
    { class: "row notation" },
    menu("Learning rate symbol", "symbol", { α: "Alpha", η: "Eta" }),
    menu("Form of the update", "form", forms),
  );
}

/** @param {string} label @param {keyof Notation} key @param {Record<string, string>} choices */
function menu(label, key, choices) {
  const options = Object.entries(choices).map(([value, text]) =>
    el("option", { value, "data-notation": "" }, inNotation(text)),
  );
  const select = el("select", {}, ...options);
  const show = () => {
    select.value = notation[key];
  };
  select.addEventListener("change", () => {
    remember("notation", Object.assign(notation, { [key]: select.value }));
    applyNotation();
    for (const listener of listeners) listener();
  });
  show();
  onNotation(show);
  return el("label", { class: "field" }, el("span", {}, label), select);
}

applyNotation();
