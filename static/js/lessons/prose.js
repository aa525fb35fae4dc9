/** A lesson's words and charts as elements. */

import { address } from "../api.js";
import { el, svg } from "../dom.js";
import { inNotation } from "../notation.js";

/** @import { Bar, Chart, Outcome, Prose } from "./types.js" */

const DOTS_WIDTH_TO_HEIGHT = 10;

/** @param {Prose} prose @returns {(Node | string)[]} */
export function proseNodes(prose) {
  return prose.map((node) => {
    if (typeof node === "string") return inNotation(node);
    const attributes = { href: node.href && address(node.href), "data-form": node.form };
    return el(node.tag, attributes, proseNodes(node.children));
  });
}

/** @param {Outcome} outcome */
export function outcomeNode({ mark, text, chart }) {
  return el(
    "div",
    { class: "outcome prose", tabindex: -1 },
    mark && el("p", { class: mark.right ? "mark right" : "mark" }, inNotation(mark.text)),
    proseNodes(text),
    chart && chartNode(chart),
  );
}

/** @param {Chart} chart */
function chartNode({ title, bars, out_of }) {
  const longest = Math.max(...bars.map(({ value }) => Math.abs(value))) || 1;
  const rows = bars.map((bar) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, inNotation(bar.label)),
      el("td", {}, bar.text),
      el("td", { class: "drawn" }, out_of ? dots(bar.value, out_of) : strip(bar, longest)),
    ),
  );
  return el(
    "table",
    { class: "bars" },
    el("caption", {}, inNotation(title)),
    el("tbody", {}, rows),
  );
}

/** @param {Bar} bar @param {number} longest */
function strip({ value }, longest) {
  const node = el("div", { class: value < 0 ? "strip negative" : "strip" });
  node.style.width = `${(100 * Math.abs(value)) / longest}%`;
  return node;
}

/** One dot for each of `total`, filled a column at a time. @param {number} share @param {number} total */
function dots(share, total) {
  const high = Math.max(1, Math.floor(Math.sqrt(total / DOTS_WIDTH_TO_HEIGHT)));
  const all = Array.from({ length: total }, (_, k) => `M${Math.floor(k / high)} ${k % high}h0`);
  const filled = Math.round(share * total);
  return svg(
    "svg",
    { class: "dots", viewBox: `-.5 -.5 ${Math.ceil(total / high)} ${high}`, "aria-hidden": true },
    svg("path", { d: all.slice(filled).join("") }),
    svg("path", { class: "filled", d: all.slice(0, filled).join("") }),
  );
}
