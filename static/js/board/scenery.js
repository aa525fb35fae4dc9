/** The parts of a tile that the world decides: its ground, its drawing and its corner signs. */

import { svg } from "../dom.js";
import { fittingSize, SQUARE } from "./shapes.js";
import { artUrl, isSpecial, tileAt } from "./terrain.js";

/** @import { Position, TilePicture, WorldPicture } from "./types.js" */

/** @param {string} name @param {number} x Of the centre. @param {number} y @param {number} size */
export function art(name, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("image", { href: artUrl(name), ...box });
}

/** @param {string} text @param {number} x @param {number} y @param {number} size */
export function caption(text, x, y, size, room = 84) {
  const fitted = fittingSize(text, room, size);
  return svg("text", { class: "caption", x, y, dy: "0.36em", "font-size": fitted }, text);
}

/** What lies under a tile that shows no values. @param {WorldPicture} picture @param {TilePicture} tile */
export function ground(picture, tile) {
  const floor = picture.slip ? "ice" : "zero";
  const washed = isSpecial(tile) && tile.kind !== "floor";
  const fill = `var(--${washed ? `wash-${tile.art}` : floor})`;
  return svg("rect", { ...SQUARE, fill });
}

/** The drawing of a tile that shows no values. @param {TilePicture} tile */
export function portrait(tile) {
  if (!tile.art) return [];
  if (tile.kind === "wall") return [art("wall", 0, 0, 94)];
  if (tile.kind === "start") return [art("start", 0, 0, 40)];
  const size = tile.kind === "floor" ? 42 : 58;
  return [art(tile.art, 0, -11, size), caption(titleOf(tile), 0, 32, 17)];
}

/** Says what a tile is while leaving room for its values. @param {TilePicture} tile */
export function emblem(tile) {
  if (!tile.art) return [];
  if (tile.kind === "start") return [art("start", -35, 35, 15)];
  const title = titleOf(tile);
  const width = Math.min(56, 9 + 6.5 * title.length);
  return [
    svg("rect", { ...SQUARE, class: "rim", stroke: `var(--solid-${tile.art})` }),
    tile.kind === "floor" ? art(tile.art, -34, 34, 21) : art(tile.art, 0, -4, 30),
    svg("rect", { class: "tag", x: -width / 2, y: 13, width, height: 13, rx: 6.5 }),
    caption(title, 0, 19.5, 10.5, 50),
  ];
}

/** Wind, ice, and the teleports that lead here. @param {WorldPicture} picture @param {Position} cell */
export function signs(picture, [row, col]) {
  if (!tileAt(picture, [row, col]).standable) return [];
  const gust = picture.wind[col] ?? 0;
  const arriving = picture.legend.filter(({ to }) => to?.[0] === row && to[1] === col);
  return [
    ...(picture.slip ? [art("ice", 36, -36, 13)] : []),
    ...(gust ? [windSign(gust)] : []),
    ...(arriving.length ? [arrivalSign(arriving)] : []),
  ];
}

/** @param {number} gust Rows pushed up. */
function windSign(gust) {
  const arrow = art("wind", 0, 0, 13);
  arrow.setAttribute("transform", `translate(30.5 37.5) rotate(${gust > 0 ? 0 : 180})`);
  const tag = svg("rect", { class: "tag", x: 23.5, y: 29, width: 22, height: 17, rx: 7 });
  return svg("g", { class: "wind" }, tag, arrow, caption(String(Math.abs(gust)), 40, 37.5, 12, 9));
}

/** @param {TilePicture[]} teleports */
function arrivalSign(teleports) {
  const letters = teleports.map(initials).join("");
  return svg(
    "g",
    { class: "arrival" },
    svg("circle", { cx: -36, cy: -36, r: 9 }),
    caption(letters, -36, -36, 11, 15),
  );
}

/** @param {TilePicture} tile */
function titleOf(tile) {
  return tile.to ? `${initials(tile)} ${tile.caption}` : tile.caption;
}

/** Ties a teleport to the place where it leads. @param {TilePicture} teleport */
function initials({ word }) {
  const letters = [...word];
  return letters.length > 2 ? letters[0] + letters.at(-1) : word;
}
