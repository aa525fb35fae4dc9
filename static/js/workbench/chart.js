/** A small live line chart in SVG, drawn at its real size so that its text stays sharp. */

import { svg } from "../dom.js";
import { fixed, shortCount } from "../format.js";

/**
 * @typedef {object} Plot
 * @property {number[]} x ascending
 * @property {(number | null)[]} line null leaves a gap
 * @property {number[]} [dots]
 * @property {number} [goal] a dashed level
 * @property {boolean} [logarithmic] the x axis
 * @property {string} unit of x
 * @property {string} summary the chart in words
 */

const MARGIN = { left: 36, right: 8, top: 8, bottom: 18 };

export class Chart {
  /** @type {Plot | null} */
  #plot = null;
  #size = { width: 0, height: 0 };
  #root = svg("svg", { class: "chart", role: "img" });

  /** @param {HTMLElement} container */
  constructor(container) {
    container.append(this.#root);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      if (this.#plot) this.draw(this.#plot);
    }).observe(container);
  }

  /** @param {Plot} plot */
  draw(plot) {
    this.#plot = plot;
    this.#root.setAttribute("aria-label", plot.summary);
    const { width, height } = this.#size;
    if (!width) return;
    const last = plot.x.at(-1) ?? 0;
    const levels = levelsFor([...plot.line, ...(plot.dots ?? []), plot.goal ?? 0]);
    const warp = plot.logarithmic ? Math.log1p : (/** @type {number} */ x) => x;
    const across = scale(0, warp(Math.max(last, 10)), MARGIN.left, width - MARGIN.right);
    const toX = (/** @type {number} */ x) => across(warp(x));
    const toY = scale(levels[0], levels[levels.length - 1], height - MARGIN.bottom, MARGIN.top);
    const level = (/** @type {number} */ y) => `M${MARGIN.left} ${toY(y)}H${width - MARGIN.right}`;
    const point = (/** @type {number} */ y, /** @type {number} */ k) =>
      `${toX(plot.x[k])} ${toY(y)}`;
    const line = plot.line.map((y, k) => {
      if (y === null) return "";
      return typeof plot.line[k - 1] === "number" ? `L${point(y, k)}` : `M${point(y, k)}h0`;
    });
    const labelled = height > 90 ? levels : [levels[0], levels[levels.length - 1]];
    this.#root.replaceChildren(
      svg("path", { class: "levels", d: levels.map(level).join("") }),
      svg("path", { class: "goal", d: plot.goal === undefined ? "" : level(plot.goal) }),
      svg("path", {
        class: "dots",
        d: (plot.dots ?? []).map((y, k) => `M${point(y, k)}h0`).join(""),
      }),
      svg("path", { class: "line", d: line.join("") }),
      ...labelled.map((y) => svg("text", { x: MARGIN.left - 6, y: toY(y) + 4 }, short(y))),
      svg("text", { x: width - MARGIN.right, y: height - 3 }, `${shortCount(last)} ${plot.unit}`),
    );
  }
}

/** @param {number} from @param {number} to @param {number} start @param {number} end */
function scale(from, to, start, end) {
  return (/** @type {number} */ value) =>
    Math.round(10 * (start + ((value - from) / (to - from)) * (end - start))) / 10;
}

/** A few round levels that span the values and zero. @param {(number | null)[]} values */
function levelsFor(values) {
  const known = values.filter((value) => value !== null);
  const low = Math.min(0, ...known);
  const high = Math.max(low < 0 ? 0 : 1e-9, ...known);
  const rough = (high - low < 1e-8 ? 1 : high - low) / 3;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((round) => round * decade >= rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const steps = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: steps + 1 }, (_, k) => (first + k) * step);
}

/** @param {number} value */
function short(value) {
  return fixed(value).replace(/\.0+$|(\.\d)0$/, "$1");
}
