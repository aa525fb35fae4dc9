/** An update in words: what happened, and what is worth noticing about it. */

import { count, number, signed } from "../format.js";

/** @import { State, Update } from "../run/types.js" */

export const CHOICES = {
  yours: "Your move",
  greedy: "Greedy",
  random: "Random",
  softmax: "Softmax",
};

/** @param {Update} update */
export function whatHappened(update) {
  const events = [
    update.heading !== update.action && `slipped ${update.heading}wards`,
    update.bumped && "bumped",
    update.landed_on &&
      (update.fell ? `fell off ${update.landed_on}` : `reached ${update.landed_on}`),
  ];
  const told = [choice(update), ...events.filter(Boolean)].join(", ");
  return `${told}${told.includes(",") ? "," : ""} and got ${signed(update.reward, 4)}.`;
}

/** @param {Update} update */
function choice({ choice, action, tied }) {
  if (choice === "yours") return `You moved ${action}`;
  if (choice === "random") return `The bear explored ${action}`;
  if (choice === "softmax") return `Softmax sent the bear ${action}`;
  return tied > 1
    ? `The bear broke a ${tied}-way tie by going ${action}`
    : `The bear took its best move, ${action}`;
}

/** @param {Update} update @param {State} state */
export function whatToNotice(update, state) {
  return [ending(update, state) || stillness(update), method(update, state)].join(" ").trim();
}

/** @param {Update} update @param {State} state */
function ending(update, state) {
  if (update.terminated)
    return "The episode ends here. No move follows, so there is no future term.";
  if (update.fell) return "The episode goes on from the start, so the future is the start’s.";
  if (!update.truncated) return "";
  const limit = count(state.in_force.episode_limit);
  return `Time is up after ${limit} steps. That is no real ending, so the future still counts.`;
}

/** @param {Update} update */
function stillness(update) {
  if (update.new !== update.old) return "";
  if (update.alpha === 0) return "With α = 0 nothing is learned.";
  if (update.old !== 0 || update.target !== 0) return "The guess already matches its target.";
  return "All zeros: this move paid nothing, and no reward is known ahead. Values spread back from rewards.";
}

/** @param {Update} update @param {State} state */
function method(update, { settings }) {
  const [next] = update.next_actions;
  switch (settings.algorithm) {
    case "sarsa": {
      const overruled = update.overrode
        ? `SARSA had planned ${update.overrode}; you overruled it. `
        : "";
      return overruled + (next ? `SARSA uses the move that it has chosen next: ${next}.` : "");
    }
    case "expected_sarsa": {
      const products = update.next_chances?.map(
        (chance, action) => `${number(chance, 3)} × ${number(update.next_values[action], 4)}`,
      );
      return next && products
        ? `Each next value is weighted by the chance of its move: ${products.join(" + ")}.`
        : "";
    }
    case "double_q": {
      const other = update.learner === "A" ? "B" : "A";
      const roles = next ? ` Its best next move is ${next}, which ${other} values.` : "";
      return `A coin chose table ${update.learner} to learn.${roles} The board shows their mean.`;
    }
    case "dyna_q":
      return `Then Dyna-Q replayed ${settings.planning_steps} remembered moves the same way.`;
    default:
      return "";
  }
}
