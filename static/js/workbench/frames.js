/** What each view puts on the board. */

import { ACTIONS } from "../run/types.js";

/** @import { Frame, Mark, Move } from "../board/types.js" */
/** @import { Session } from "../run/session.js" */
/** @import { Pair, Terms, Update } from "../run/types.js" */
/** @import { Truth } from "./truth.js" */

/** @param {string} view @param {Session} session @param {Truth} truth @returns {Frame} */
export function frameOf(view, session, truth) {
  const { q, best, visits, table_q } = session.layers.arrays;
  const { field } = session.layers;
  const buckets = bucketsOf(session);
  switch (view) {
    case "world":
      return {};
    case "values":
      return { tiles: highest(q), best, buckets, field };
    case "visits":
      return { wedges: visits, tried: visits, palette: "count", buckets };
    case "error":
      return { wedges: truth.errors?.error, wrong: truth.errors?.wrong, best, palette: "error" };
    case "optimal":
      return { wedges: truth.optimal?.q, best: truth.optimal?.best };
    default: {
      if (field) return { best, buckets, field }; // numbers would bury the smooth map
      // Features give a value to moves never tried, and so does a table that was brought along.
      const initial = table_q ? 0 : session.state.settings.initial_q;
      return { wedges: q, best, tried: touched(visits, q, initial), buckets, field };
    }
  }
}

/** The table that learned beside the features. @param {Session} session @returns {Frame} */
export function tableFrame(session) {
  const { table_q, table_best, visits } = session.layers.arrays;
  return { wedges: table_q, best: table_best, tried: visits, buckets: bucketsOf(session) };
}

/** The wedges that an update read and wrote. @param {Update} update @param {Terms} terms @returns {Mark[]} */
export function marksOf(update, terms) {
  /** @type {Mark[]} */
  const next = terms.next_actions.map((action) => ({
    position: update.next_cell,
    action: ACTIONS.indexOf(action),
    role: "next",
  }));
  const tile = { ...next[0], action: null };
  return [
    ...(next.length === ACTIONS.length ? [tile] : next),
    { position: update.cell, action: ACTIONS.indexOf(update.action), role: "old" },
  ];
}

/** @param {Update} update @param {Pair} goesOnFrom @returns {Move} */
export function moveOf(update, goesOnFrom) {
  const { bumped, reward, terminated, truncated, fell } = update;
  return {
    from: update.state,
    to: update.landed,
    action: ACTIONS.indexOf(update.action),
    heading: ACTIONS.indexOf(update.heading),
    ...{ bumped, reward, terminated, truncated, fell },
    // biome-ignore lint/suspicious/noThenProperty: a position, which no promise mistakes for a callback
    then: goesOnFrom,
  };
}

/** @param {Session} session */
function bucketsOf(session) {
  return session.world.continuous ? session.state.settings.buckets : null;
}

/** @param {ArrayLike<number>} q */
function highest(q) {
  const values = new Float64Array(q.length / 4);
  for (let at = 0; at < q.length; at += 4)
    values[at / 4] = Math.max(q[at], q[at + 1], q[at + 2], q[at + 3]);
  return values;
}

/** @param {ArrayLike<number>} visits @param {ArrayLike<number>} q @param {number} initial */
function touched(visits, q, initial) {
  const flags = new Uint8Array(q.length);
  for (let at = 0; at < q.length; at++) flags[at] = visits[at] > 0 || q[at] !== initial ? 1 : 0;
  return flags;
}
