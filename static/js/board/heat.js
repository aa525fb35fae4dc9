/** The canvas under the SVG: a heat map of cells too many or too small to number, and the meadow. */

import { el } from "../dom.js";
import { token } from "./colours.js";
import { clamp } from "./scene.js";
import { ARROWS, UNIT } from "./shapes.js";
import { artUrl, isSpecial, landmarks } from "./terrain.js";

/** @import { Camera } from "./camera.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Position } from "./types.js" */

/** From this many pixels, a cell has room for a drawing or an arrow. */
const ROOMY = 13;
const SPRITE = 96;
const ARROW_PATHS = ARROWS.map((path) => new Path2D(path));

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class Heat {
  canvas = el("canvas");
  #pen = penOf(this.canvas);
  #pixels = el("canvas");
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #redraw;

  /** @param {() => void} redraw Called when a drawing has loaded. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Scene} scene @param {Camera} camera @param {boolean} detailed @param {() => Position[]} inView */
  draw(scene, camera, detailed, inView) {
    const { continuous } = scene.picture;
    this.canvas.hidden = detailed && !continuous;
    if (this.canvas.hidden) return;
    const side = camera.tile * scene.cellSide;
    const { field } = scene.frame;
    this.#begin(scene, camera);
    if (continuous) this.#grass(scene, camera);
    if (field) {
      const colour = (/** @type {number} */ at) => scene.palette.shade(field.values[at]).rgb;
      this.#stretch(scene, field.size, field.size, colour, true);
    } else if (!detailed) {
      this.#stretch(scene, scene.rows, scene.cols, colourer(scene, side >= ROOMY), false);
    }
    if (!detailed && side >= 7) this.#lines(scene, side);
    if (!detailed && side >= ROOMY) this.#details(scene, inView());
    else if (!detailed && !continuous) this.#landmarks(scene, (1.2 * ROOMY) / camera.tile);
    this.#pen.restore();
  }

  /** Clears the canvas, and measures in tiles from here on. @param {Scene} scene @param {Camera} camera */
  #begin({ picture }, { width, height, tile, origin }) {
    const [pen, density] = [this.#pen, devicePixelRatio];
    const size = { width: Math.round(width * density), height: Math.round(height * density) };
    if (this.canvas.width !== size.width || this.canvas.height !== size.height) {
      Object.assign(this.canvas, size);
    }
    pen.clearRect(0, 0, size.width, size.height);
    pen.save();
    pen.scale(density, density);
    pen.transform(tile, 0, 0, tile, origin.x, origin.y);
    pen.beginPath();
    pen.roundRect(0, 0, picture.cols, picture.rows, 8 / tile);
    pen.clip();
  }

  /** @param {Scene} scene @param {Camera} camera */
  #grass({ picture }, camera) {
    this.#pen.fillStyle = token("--grass").fill;
    this.#pen.fillRect(0, 0, picture.cols, picture.rows);
    const tufts = this.#pen.createPattern(this.#sprite("grass", 4 * SPRITE), "repeat");
    if (!tufts || camera.tile < ROOMY) return;
    tufts.setTransform(new DOMMatrix().scale(0.9 / SPRITE));
    this.#pen.fillStyle = tufts;
    this.#pen.fillRect(0, 0, picture.cols, picture.rows);
  }

  /**
   * Paints a pixel for each cell, and stretches them over the world.
   * @param {Scene} scene @param {number} rows @param {number} cols
   * @param {(state: number) => number[] | null} colour @param {boolean} smooth
   */
  #stretch({ picture }, rows, cols, colour, smooth) {
    const image = new ImageData(cols, rows);
    const { data } = image;
    for (let state = 0; state < rows * cols; state++) {
      const rgb = colour(state);
      if (!rgb) continue;
      for (let channel = 0; channel < 3; channel++) data[state * 4 + channel] = rgb[channel];
      data[state * 4 + 3] = 255;
    }
    Object.assign(this.#pixels, { width: cols, height: rows });
    penOf(this.#pixels).putImageData(image, 0, 0);
    this.#pen.imageSmoothingEnabled = smooth;
    this.#pen.drawImage(this.#pixels, 0, 0, picture.cols, picture.rows);
    this.#pen.imageSmoothingEnabled = true;
  }

  /** @param {Scene} scene @param {number} side */
  #lines({ picture, rows, cols, cellHeight, cellWidth, cellSide }, side) {
    const width = (cellSide * (side >= 2 * ROOMY ? 2 : side >= ROOMY ? 1 : 0.5)) / side;
    this.#pen.fillStyle = token("--card").fill;
    for (let row = 1; row < rows; row++) {
      this.#pen.fillRect(0, row * cellHeight - width / 2, picture.cols, width);
    }
    for (let col = 1; col < cols; col++) {
      this.#pen.fillRect(col * cellWidth - width / 2, 0, width, picture.rows);
    }
  }

  /** @param {Scene} scene @param {Position[]} cells */
  #details(scene, cells) {
    const pen = this.#pen;
    const world = pen.getTransform();
    const scale = (2.7 * scene.cellSide) / UNIT;
    for (const cell of cells) {
      const state = cell[0] * scene.cols + cell[1];
      const tile = scene.picture.continuous ? null : scene.tileUnder(cell);
      const best = scene.hasValues(state) ? (scene.frame.best?.[state] ?? 0) : 0;
      const drawn = tile?.art && tile.kind !== "wall" && (isSpecial(tile) || !best);
      if (!drawn && !best) continue;
      const [down, across] = scene.centre(cell);
      pen.setTransform(world);
      pen.transform(scale, 0, 0, scale, across, down);
      if (drawn) pen.drawImage(this.#sprite(tile.art ?? "", SPRITE), -15, -15, 30, 30);
      else this.#arrow(scene, state, best);
    }
  }

  /** Rare tiles, such as the goal, stay large enough to find. @param {Scene} scene @param {number} size */
  #landmarks({ picture }, size) {
    for (const { art, position } of landmarks(picture)) {
      const top = clamp(position[0] + 0.5 - size / 2, 0, picture.rows - size);
      const left = clamp(position[1] + 0.5 - size / 2, 0, picture.cols - size);
      this.#pen.drawImage(this.#sprite(art, SPRITE), left, top, size, size);
    }
  }

  /** @param {Scene} scene @param {number} state @param {number} best */
  #arrow(scene, state, best) {
    const wrong = scene.frame.wrong?.[state] ? token("--wrong") : null;
    if (wrong) {
      this.#pen.fillStyle = wrong.fill;
      this.#pen.fillRect(-13, -13, 26, 26);
    }
    this.#pen.fillStyle = (wrong ?? scene.palette.shade(scene.highest(state))).ink;
    this.#pen.fill(ARROW_PATHS[best]);
  }

  /** A drawing as pixels, which a canvas copies far faster than SVG. @param {string} name @param {number} size */
  #sprite(name, size) {
    const known = this.#sprites.get(name);
    if (known) return known;
    const sprite = el("canvas", { width: size, height: size });
    const onload = () => {
      penOf(sprite).drawImage(image, 0, 0, size, size);
      this.#redraw();
    };
    const image = el("img", { src: artUrl(name), onload });
    this.#sprites.set(name, sprite);
    return sprite;
  }
}

/** Each cell's colour. Special tiles are pale behind a drawing, and strong without one. @param {Scene} scene @param {boolean} drawn */
function colourer(scene, drawn) {
  const { legend, cells, continuous, slip } = scene.picture;
  const terrain = legend.map((tile) => {
    if (isSpecial(tile)) return token(`--${drawn ? "wash" : "solid"}-${tile.art}`).rgb;
    if (scene.mode !== "bare") return null;
    return token(tile.art && !drawn ? "--solid-start" : slip ? "--ice" : "--zero").rgb;
  });
  const untried = continuous ? null : token("--untried").rgb;
  return (/** @type {number} */ state) => {
    const fixed = continuous ? null : terrain[cells[state]];
    if (fixed) return fixed;
    if (scene.frame.wrong?.[state] && !drawn) return token("--wrong").rgb;
    const value = scene.highest(state);
    const blank = Number.isNaN(value) || (value === 0 && scene.untried(state) === 15);
    return blank ? untried : scene.palette.shade(value).rgb;
  };
}
