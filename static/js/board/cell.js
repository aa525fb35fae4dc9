/** The values of one cell: coloured wedges or a square, numbers, and arrows. */

import { svg } from "../dom.js";
import { token } from "./colours.js";
import { ARROWS, DIAGONALS, fittingSize, SQUARE, WEDGES } from "./shapes.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{x: number, y: number, "text-anchor": string}} Place */

/** @type {Place[]} */
const WEDGE_PLACES = [
  { x: 0, y: -36, "text-anchor": "middle" },
  { x: 45, y: 0, "text-anchor": "end" },
  { x: 0, y: 37, "text-anchor": "middle" },
  { x: -45, y: 0, "text-anchor": "start" },
];
const TILE_PLACE = { x: 0, y: -30, "text-anchor": "middle" };

/** How wide a number may be. A side number stops short of whatever is in the centre. */
const ROOM = { tile: 56, end: 44, besideArrow: 34, besideBear: 28.5 };

let writes = 0;

/** An element that is written to only when something differs. */
class Part {
  /** @type {Record<string, string | number>} */
  #shown = {};

  /** @param {SVGElement} node */
  constructor(node) {
    this.node = node;
  }

  /** @param {string} name @param {string | number} value */
  set(name, value) {
    if ((this.#shown[name] ?? "") === value) return;
    this.#shown[name] = value;
    writes++;
    if (name === "text") /** @type {Text} */ (this.node.firstChild).data = String(value);
    else this.node.setAttribute(name, String(value));
  }
}

export class Cell {
  /** @param {Scene} scene @param {number} state @param {boolean} hasEmblem In the centre. */
  constructor(scene, state, hasEmblem) {
    const wedged = scene.mode === "wedges";
    const path = (/** @type {string} */ name) => new Part(svg("path", { class: name }));
    this.state = state;
    this.hasEmblem = hasEmblem;
    this.areas = wedged
      ? [1, 2, 4, 8].map((bit) => new Part(svg("path", { class: "wedge", d: WEDGES[bit] })))
      : [new Part(svg("rect", { class: "wedge", ...SQUARE }))];
    this.numbers = (wedged ? WEDGE_PLACES : [TILE_PLACE]).map((place) => {
      const text = svg("text", { class: "value", dy: "0.36em", ...place }, new Text());
      return new Part(text);
    });
    this.hatch = path("hatch");
    this.changed = path("changed");
    this.wrong = path("wrong");
    this.arrow = path("arrow");
    const seams = wedged ? [svg("path", { class: "seams", d: DIAGONALS })] : [];
    this.below = [...this.areas.map(({ node }) => node), ...seams, this.hatch.node];
    this.above = [this.changed, this.wrong, this.arrow, ...this.numbers].map(({ node }) => node);
  }

  /**
   * @param {Scene} scene @param {number} fontSize @param {boolean} hasBear
   * @returns {boolean} whether anything changed
   */
  update(scene, fontSize, hasBear) {
    const before = writes;
    const { frame, perCell } = scene;
    const best = frame.best?.[this.state] ?? 0;
    const untried = scene.untried(this.state);
    const beside = hasBear || this.hasEmblem ? ROOM.besideBear : ROOM.besideArrow;
    this.numbers.forEach((number, action) => {
      const value = scene.values[this.state * perCell + action] ?? Number.NaN;
      const text = Number.isNaN(value) ? "" : scene.format(value);
      const room = perCell === 1 ? ROOM.tile : action % 2 ? beside : ROOM.end;
      number.set("text", text);
      number.set("font-size", fittingSize(text, room, perCell === 1 ? 1.5 * fontSize : fontSize));
      number.set("class", perCell === 1 || best & (1 << action) ? "value best" : "value");
      this.#colour(scene, action, value, Boolean(untried & (1 << action)));
    });
    this.hatch.set("d", WEDGES[untried]);
    this.changed.set("d", WEDGES[frame.changed?.[this.state] ?? 0]);
    this.wrong.set("d", frame.wrong?.[this.state] ? WRONG_SIGN : "");
    this.arrow.set("d", this.hasEmblem ? "" : ARROWS[best]);
    return writes > before;
  }

  /** @param {Scene} scene @param {number} action @param {number} value @param {boolean} untried */
  #colour(scene, action, value, untried) {
    const blank = Number.isNaN(value) || (untried && value === 0);
    const { fill, ink } = blank ? token("--untried") : scene.palette.shade(value);
    const { continuous } = scene.picture;
    this.areas[action].set("fill", scene.frame.field || (blank && continuous) ? "none" : fill);
    this.numbers[action].set("fill", blank ? token("--muted").fill : ink);
    // Terrain shows through a bucket, so there each number brings its own ground as a halo.
    if (continuous) this.numbers[action].set("stroke", fill);
  }
}

/** A disc in the top left corner, with a cross cut out of it. */
const WRONG_SIGN =
  "M-45-36a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z" +
  "M-36-38l3-3l2 2l-3 3l3 3l-2 2l-3-3l-3 3l-2-2l3-3l-3-3l2-2Z";
