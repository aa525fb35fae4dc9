/** Which drawing stands for which tile. */

/** @import { Position, TilePicture, WorldPicture } from "./types.js" */

const RARE = 12;
/** @type {WeakMap<WorldPicture, {art: string, position: Position}[]>} */
const landmarksFound = new WeakMap();

/** @param {string} name */
export function artUrl(name) {
  return new URL(`../../art/${name}.svg`, import.meta.url).href;
}

/** @param {WorldPicture} picture @param {Position} position */
export function tileAt(picture, [row, col]) {
  const inRow = Math.min(Math.floor(row), picture.rows - 1);
  const inCol = Math.min(Math.floor(col), picture.cols - 1);
  return picture.legend[picture.cells[inRow * picture.cols + inCol]];
}

/** Whether the tile is more than a place to walk. @param {TilePicture} tile */
export function isSpecial(tile) {
  return tile.kind !== "plain" && tile.kind !== "start";
}

/** The picture with each tile's drawing chosen. @param {WorldPicture} picture @returns {WorldPicture} */
export function illustrated(picture) {
  const ends = picture.legend.filter(({ kind }) => kind === "terminal");
  const bestEnd = Math.max(...ends.map(meanReward));
  /** @param {TilePicture} tile */
  const artOf = (tile) => {
    if (tile.kind === "plain") return null;
    if (tile.look) return tile.look;
    if (tile.kind !== "terminal" && tile.kind !== "floor") return tile.kind;
    const reward = meanReward(tile);
    if (reward > 0) return "good";
    // Where every step costs, the goal pays nothing or costs a step like any other.
    const isGoal = tile.kind === "terminal" && reward === bestEnd && -reward <= picture.scale / 10;
    return isGoal ? "flag" : "bad";
  };
  return { ...picture, legend: picture.legend.map((tile) => ({ ...tile, art: artOf(tile) })) };
}

/** The drawings and places of the kinds of tile that are rare. @param {WorldPicture} picture */
export function landmarks(picture) {
  const { cells, cols, legend } = picture;
  const found =
    landmarksFound.get(picture) ??
    legend.slice(0, 4 * RARE).flatMap(({ art, kind }, index) => {
      if (!art || kind === "wall") return [];
      const states = [...cells.keys()].filter((state) => cells[state] === index);
      const rare = states.length <= RARE ? states : [];
      return rare.map((state) => ({ art, position: [Math.floor(state / cols), state % cols] }));
    });
  landmarksFound.set(picture, found);
  return found;
}

/** @param {TilePicture} tile */
function meanReward({ reward }) {
  return reward.reduce((sum, face) => sum + face, 0) / reward.length;
}
