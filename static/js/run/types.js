/** What the server says of a run. The OpenAPI document has the whole of it. */

/** @import { WorldPicture } from "../board/types.js" */

/** @typedef {"up" | "right" | "down" | "left"} Action */
/** @typedef {[number, number]} Pair */
/** @typedef {{type: string, data: string}} Packed */

/**
 * @typedef {object} Terms
 * @property {number} old
 * @property {number} future
 * @property {number} target
 * @property {number} new
 * @property {number[]} next_values
 * @property {Action[]} next_actions
 * @property {number[] | null} next_chances
 */

/**
 * @typedef {object} Happening
 * @property {Pair} state
 * @property {Action} action
 * @property {number} reward
 * @property {Pair} next_state
 * @property {boolean} terminated
 * @property {boolean} truncated
 * @property {number} alpha
 * @property {number} epsilon
 * @property {number} gamma
 * @property {"yours" | "greedy" | "random" | "softmax"} choice
 * @property {number} tied
 * @property {Action | null} overrode
 * @property {Action} heading
 * @property {Pair} landed
 * @property {string | null} landed_on
 * @property {boolean} bumped
 * @property {boolean} fell
 * @property {Pair} cell
 * @property {Pair} next_cell
 * @property {"A" | "B" | null} learner
 * @property {Terms | null} table
 */

/** @typedef {Terms & Happening} Update */
/** @typedef {{name: string, value: number, weight: number}} Feature */

/**
 * @typedef {object} BoardChanges
 * @property {string} token
 * @property {Record<string, Packed>} layers
 * @property {WorldPicture} [world]
 * @property {Packed} [states]
 * @property {Packed} [field]
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} name
 * @property {boolean} stored
 * @property {number} seed
 * @property {number} moment
 * @property {number} end
 * @property {number} line
 * @property {number} lines
 * @property {number} steps
 * @property {number} episodes
 * @property {Pair} position
 * @property {Record<string, any>} settings
 * @property {{alpha: number | null, epsilon: number, episode_limit: number}} in_force
 * @property {string | null} diverged
 * @property {Update | null} last
 * @property {(Feature & {before: number})[]} last_features
 * @property {{group: number, returns: number[]}} curve
 * @property {BoardChanges} board
 */

/**
 * @typedef {object} Change
 * @property {string} command such as "step", "train" or "seek"; "open" and "refresh" only read
 * @property {State} state
 * @property {State} previous
 * @property {number} pace the milliseconds that auto-play gives the move, or 0 for the user's own
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} optimal_from_start
 * @property {boolean} converged
 * @property {number} optimal_tiles
 * @property {number} tiles
 * @property {number} max_error
 * @property {number} mean_error
 * @property {number | null} greedy_value
 * @property {number} optimal_value
 * @property {Pair[]} route
 * @property {string} route_text
 * @property {string} policy_text
 * @property {string} values_text
 * @property {{steps: number[], value: (number | null)[], error: number[]}} history
 * @property {Record<string, Packed>} layers
 */

/** @typedef {{v: number[][], q: number[][][], best: number[][]}} Solved */

/** @type {Action[]} */
export const ACTIONS = ["up", "right", "down", "left"];
