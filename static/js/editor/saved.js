/** What this browser keeps: "My worlds", and edits that have not been applied. */

import { recall, remember } from "../stored.js";

/** @import { Version } from "./types.js" */
/** @typedef {{name: string, toml: string}} SavedWorld */
/** @typedef {{base: string, version: Version}} Unapplied `base` is the digest of the world edited */

const MAX_UNAPPLIED = 20;

/** The latest first. @returns {SavedWorld[]} */
export function savedWorlds() {
  return recall("worlds", []);
}

/** Replaces any world of that name. @param {SavedWorld} world @returns {boolean} whether it was kept */
export function saveWorld(world) {
  return remember("worlds", [world, ...savedWorlds().filter(({ name }) => name !== world.name)]);
}

/** @param {string} name */
export function deleteWorld(name) {
  const others = savedWorlds().filter((world) => world.name !== name);
  remember("worlds", others);
}

/** The latest first. @returns {Unapplied[]} */
export function unappliedEdits() {
  return recall("unapplied", []);
}

/** @param {string} base @param {Version | null} version @returns {boolean} whether it was kept */
export function keepUnapplied(base, version) {
  const others = unappliedEdits().filter((edits) => edits.base !== base);
  const all = version ? [{ base, version }, ...others] : others;
  return remember("unapplied", all.slice(0, MAX_UNAPPLIED));
}
