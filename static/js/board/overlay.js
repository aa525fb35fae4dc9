/** What is pointed out on the board: outlined wedges and a route. */

import { svg } from "../dom.js";
import { SQUARE, UNIT, WEDGES } from "./shapes.js";
import { placement } from "./tiles.js";

/** @import { Scene } from "./scene.js" */
/** @import { Mark, Position } from "./types.js" */

/** Each stands on a halo, so that it shows on any colour. @param {Scene} scene @param {Mark[]} marks */
export function outlines(scene, marks) {
  const halos = marks.map((mark) => outline(scene, mark, "halo"));
  return [...halos, ...marks.map((mark) => outline(scene, mark, `mark ${mark.role}`))];
}

/** @param {Scene} scene @param {Mark} mark @param {string} name */
function outline(scene, { position, action = null }, name) {
  if (scene.cellFree) {
    return svg("circle", { class: name, cx: position[1] * UNIT, cy: position[0] * UNIT, r: 38 });
  }
  const shared = { class: name, transform: placement(scene, position) };
  return action === null || scene.mode !== "wedges"
    ? svg("rect", { ...shared, ...SQUARE })
    : svg("path", { ...shared, d: WEDGES[1 << action] });
}

/**
 * A line from tile to tile would cross their numbers, so among numbers a route is stepping stones,
 * one under each arrow.
 * @param {Scene} scene @param {Position[]} positions @param {boolean} numbered
 */
export function trail(scene, positions, numbered) {
  const points = positions.map((position) => scene.pointOf(position).map((part) => part * UNIT));
  if (!numbered || scene.picture.continuous) {
    return [svg("polyline", { class: "route", points: points.map(([y, x]) => [x, y]).join(" ") })];
  }
  return [
    svg("path", { class: "route-stones", d: points.map(([y, x]) => `M${x} ${y}h0`).join("") }),
  ];
}

/** A dotted arc from each teleport to its sign, for when there are no numbers to cross. @param {Scene} scene */
export function leaps({ picture: { cells, cols, legend } }) {
  const arcs = cells.map((word, state) => {
    const { to } = legend[word];
    if (!to) return "";
    const [x, y] = [((state % cols) + 0.5) * UNIT, (Math.floor(state / cols) + 0.5) * UNIT];
    const [toX, toY] = [(to[1] + 0.14) * UNIT, (to[0] + 0.14) * UNIT];
    return `M${x} ${y}Q${(x + toX) / 2 - (toY - y) / 5} ${(y + toY) / 2 + (toX - x) / 5} ${toX} ${toY}`;
  });
  return [svg("path", { class: "leap", d: arcs.join("") })];
}
