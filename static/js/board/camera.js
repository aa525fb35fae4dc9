/** Which part of the world is in view. Points are `[down, across]` in tiles; the rest is pixels. */

import { clamp } from "./scene.js";

/** @import { Position } from "./types.js" */

export class Camera {
  rows = 1;
  cols = 1;
  width = 0;
  height = 0;
  /** 1 shows the whole world. */
  zoom = 1;
  mostZoom = 1;
  /** @type {Position} */
  centre = [0.5, 0.5];

  /** The side of a tile. */
  get tile() {
    return this.zoom * Math.min(this.width / this.cols, this.height / this.rows);
  }

  /** Where the world's top left corner is. */
  get origin() {
    const { tile, centre } = this;
    return { x: this.width / 2 - centre[1] * tile, y: this.height / 2 - centre[0] * tile };
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  pointAt(x, y) {
    const { tile, origin } = this;
    return [(y - origin.y) / tile, (x - origin.x) / tile];
  }

  /** Centres on a point as nearly as the world's edges allow. @param {Position} point */
  lookAt([down, across]) {
    /** @type {(wanted: number, pixels: number, tiles: number) => number} */
    const within = (wanted, pixels, tiles) => {
      const half = Math.min(tiles, pixels / this.tile || tiles) / 2;
      return clamp(wanted, half, tiles - half);
    };
    this.centre = [within(down, this.height, this.rows), within(across, this.width, this.cols)];
  }

  /** @param {number} x @param {number} y */
  panBy(x, y) {
    this.lookAt([this.centre[0] - y / this.tile, this.centre[1] - x / this.tile]);
  }

  /** Keeps the point under a pixel in place. @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const [down, across] = this.pointAt(x, y);
    this.zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const { tile } = this;
    this.lookAt([down - (y - this.height / 2) / tile, across - (x - this.width / 2) / tile]);
  }

  /** Whether a point is in view, and clear of the view's edges. @param {Position} point */
  showsWell([down, across]) {
    const { tile, centre } = this;
    return (
      Math.abs(down - centre[0]) * tile <= 0.36 * this.height &&
      Math.abs(across - centre[1]) * tile <= 0.36 * this.width
    );
  }
}
