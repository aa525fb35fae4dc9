/** A world and a frame together: the cells that carry values, and how those values read. */

import { fixed, shortCount } from "../format.js";
import { Palette } from "./colours.js";
import { tileAt } from "./terrain.js";

/** @import { Frame, Position, WorldPicture } from "./types.js" */

/** For each way to draw: how many cells SVG holds at frame rate, and the least legible size. */
const DETAIL = {
  wedges: { most: 150, pixels: 48 },
  tiles: { most: 400, pixels: 32 },
  bare: { most: 400, pixels: 24 },
};

export class Scene {
  /** @param {WorldPicture} picture @param {Frame} frame */
  constructor(picture, frame) {
    this.picture = picture;
    this.frame = frame;
    /** @type {keyof typeof DETAIL} */
    this.mode = frame.wedges ? "wedges" : frame.tiles ? "tiles" : "bare";
    this.values = frame.wedges ?? frame.tiles ?? [];
    this.perCell = frame.wedges ? 4 : 1;

    // A cell is a tile, or a bucket of a continuous world. Its sides are measured in tiles.
    this.buckets = (picture.continuous && frame.buckets) || 0;
    this.rows = this.buckets || picture.rows;
    this.cols = this.buckets || picture.cols;
    this.cellHeight = picture.rows / this.rows;
    this.cellWidth = picture.cols / this.cols;
    this.cellSide = Math.min(this.cellHeight, this.cellWidth);
    /** Whether positions are points rather than cells. */
    this.cellFree = picture.continuous && !this.buckets && this.mode === "bare";

    const name = frame.palette ?? "value";
    const usual = name === "count" ? powerOfTenAbove(this.values) : picture.scale;
    this.palette = new Palette(name, frame.scale || usual);
    this.format = name === "count" ? shortCount : fixed;
  }

  /**
   * Whether a view this large can show the cells one by one.
   * @param {{tile: number, width: number, height: number}} view In pixels.
   */
  isDetailed({ tile, width, height }) {
    const { most, pixels } = DETAIL[this.mode];
    const across = Math.min(this.cols, width / tile / this.cellWidth);
    const down = Math.min(this.rows, height / tile / this.cellHeight);
    return this.cellFree || (tile * this.cellSide >= pixels && across * down <= most);
  }

  /** @param {number} width In pixels. */
  isTooWideFor(width) {
    return !this.cellFree && width / this.cols < DETAIL[this.mode].pixels;
  }

  /** @param {number} state */
  hasValues(state) {
    const { continuous, legend, cells } = this.picture;
    return this.mode !== "bare" && (continuous || legend[cells[state]].standable);
  }

  /** The highest of a cell's values; NaN if it has none. @param {number} state */
  highest(state) {
    let highest = Number.NaN;
    for (let index = state * this.perCell; index < (state + 1) * this.perCell; index++) {
      if (this.values[index] > highest || Number.isNaN(highest)) highest = this.values[index];
    }
    return highest;
  }

  /** A bit for each move never tried. One number per cell is untried only if all are. @param {number} state */
  untried(state) {
    const { tried } = this.frame;
    let mask = 0;
    for (let action = 0; tried && action < 4; action++) {
      if (tried[state * 4 + action] === 0) mask |= 1 << action;
    }
    return this.mode === "wedges" || mask === 15 ? mask : 0;
  }

  /** The cell nearest to a point in tile units. @param {Position} point @returns {[number, number]} */
  cellAt([down, across]) {
    return [
      clamp(Math.floor(down / this.cellHeight), 0, this.rows - 1),
      clamp(Math.floor(across / this.cellWidth), 0, this.cols - 1),
    ];
  }

  /** A cell's centre in tile units. @param {Position} cell @returns {[number, number]} */
  centre([row, col]) {
    return [(row + 0.5) * this.cellHeight, (col + 0.5) * this.cellWidth];
  }

  /** The point where the bear stands at a position. @param {Position} position */
  pointOf(position) {
    return this.picture.continuous ? position : this.centre(position);
  }

  /** @param {Position} cell */
  tileUnder(cell) {
    return tileAt(this.picture, this.centre(cell));
  }
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {ArrayLike<number>} counts */
function powerOfTenAbove(counts) {
  let power = 10;
  for (let index = 0; index < counts.length; index++) {
    while (counts[index] > power) power *= 10;
  }
  return power;
}
