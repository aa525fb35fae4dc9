/** The rules in force, in plain words. */

import { el } from "../dom.js";
import { count } from "../format.js";
import { part } from "./parts.js";

/** @import { Session } from "../run/session.js" */

/** @param {Session} session */
export function mountRules(session) {
  let shown = "";
  session.watch(({ state }) => {
    const { world } = session;
    const { gamma } = state.settings;
    const limit = count(state.in_force.episode_limit);
    if (shown === `${world.digest} ${gamma} ${limit}`) return;
    shown = `${world.digest} ${gamma} ${limit}`;
    const rules = [
      ...world.rules,
      `A reward counts γ = ${gamma} times as much for each move that it lies ahead.`,
      `After ${limit} steps a new episode starts, but that step still counts its future.`,
    ];
    const list = el(
      "ul",
      {},
      rules.map((rule) => el("li", {}, rule)),
    );
    const credit = el("p", { class: "hint" }, world.credit);
    part("rules").replaceChildren(el("h2", {}, world.name), el("p", {}, world.about), list, credit);
    part("about").replaceChildren(
      el("p", {}, world.about),
      el(
        "ul",
        { class: "hint" },
        world.rules.map((rule) => el("li", {}, rule)),
      ),
    );
  });
}
