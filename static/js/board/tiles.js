/** The cells in view, drawn one by one as SVG. */

import { svg } from "../dom.js";
import { Cell } from "./cell.js";
import { emblem, ground, portrait, signs } from "./scenery.js";
import { UNIT } from "./shapes.js";

/** @import { Scene } from "./scene.js" */
/** @import { Position } from "./types.js" */

export class Tiles {
  /** Outlines go between these two layers, so that they never cover a number. */
  below = svg("g");
  above = svg("g");
  /** @type {Map<number, {groups: SVGGElement[], cell: Cell | null}>} */
  #shown = new Map();
  #layout = "";

  /**
   * @param {Scene} scene
   * @param {Position[]} cells Those in view.
   * @param {number} fontSize
   * @param {number} bearState
   */
  draw(scene, cells, fontSize, bearState) {
    const layout = `${scene.picture.digest} ${scene.mode} ${scene.buckets}`;
    const wanted = new Map(cells.map((cell) => [cell[0] * scene.cols + cell[1], cell]));
    for (const [state, { groups }] of this.#shown) {
      if (layout === this.#layout && wanted.has(state)) continue;
      for (const group of groups) group.remove();
      this.#shown.delete(state);
    }
    this.#layout = layout;
    for (const [state, cell] of wanted) {
      const shown = this.#shown.get(state) ?? this.#add(scene, state, cell);
      shown.cell?.update(scene, fontSize, state === bearState);
    }
  }

  /** @param {Scene} scene @param {number} state @param {Position} position */
  #add(scene, state, position) {
    const { picture } = scene;
    const tile = picture.continuous ? null : scene.tileUnder(position);
    const actsAlike = tile?.kind === "terminal" || tile?.kind === "teleport";
    const cell = scene.hasValues(state) ? new Cell(scene, state, actsAlike) : null;
    const below = svg("g", { transform: placement(scene, position) }, cell?.below);
    const above = svg("g", {
      class: "tile",
      transform: placement(scene, position, true),
      "data-position": position.join(),
    });
    if (tile && !cell) below.append(ground(picture, tile));
    if (tile) above.append(...(cell ? emblem(tile) : portrait(tile)), ...signs(picture, position));
    above.append(...(cell?.above ?? []));
    this.below.append(below);
    this.above.append(above);
    const shown = { groups: [below, above], cell };
    this.#shown.set(state, shown);
    return shown;
  }
}

/**
 * The transform that puts a tile's shapes on a cell. Text must not stretch with an oblong bucket.
 * @param {Scene} scene @param {Position} cell
 */
export function placement(scene, cell, square = false) {
  const [down, across] = scene.centre(cell);
  const scale = square ? scene.cellSide : `${scene.cellWidth} ${scene.cellHeight}`;
  return `translate(${across * UNIT} ${down * UNIT}) scale(${scale})`;
}
