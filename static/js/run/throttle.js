/** Keeping a view's own questions from slowing the bear down. */

const SHORTEST_REST = 250;
const LONGEST_REST = 3000;
const REST_PER_WORK = 8;

/** @param {number} milliseconds @returns {Promise<void>} */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A function that asks for `work` to be done. However often it is called, one runs at a time, with
 * a rest after each, and the last call is always served. An urgent call cuts the rest short.
 * @param {() => Promise<void>} work
 */
export function throttled(work) {
  let wanted = false;
  let hurried = false;
  let busy = false;
  let wake = () => {};
  return async (urgent = true) => {
    wanted = true;
    hurried ||= urgent;
    if (urgent) wake();
    if (busy) return;
    busy = true;
    try {
      while (wanted) {
        wanted = hurried = false;
        const began = performance.now();
        await work();
        const rest = SHORTEST_REST + REST_PER_WORK * (performance.now() - began);
        if (hurried) continue;
        await new Promise((resolve) => {
          wake = () => resolve(null);
          setTimeout(resolve, Math.min(rest, LONGEST_REST));
        });
      }
    } finally {
      busy = false;
    }
  };
}
