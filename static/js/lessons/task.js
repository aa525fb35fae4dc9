/** The "Try it" box: what to do, the controls to do it with, and a way to have it done. */

import { el } from "../dom.js";
import { inNotation } from "../notation.js";
import { say } from "../workbench/parts.js";
import { proseNodes } from "./prose.js";

/** @import { Prose, Task } from "./types.js" */

export class TaskBox {
  /** The workbench's panel goes here while this is the latest step. */
  host = el("div", { class: "panel-host" });
  #progress = el("p", { class: "progress-line numbers", role: "status" });
  #buttons;

  /** @param {Task} task @param {Prose} text @param {{onPress: () => void, onHelp: () => void}} listeners */
  constructor(task, text, { onPress, onHelp }) {
    const isByHand = !task.button || task.controls.includes("steer");
    const pressing = { type: "button", class: isByHand ? null : "primary", onclick: onPress };
    const helping = { type: "button", class: "quiet", onclick: onHelp };
    this.#buttons = el(
      "div",
      { class: "row" },
      task.button && el("button", pressing, inNotation(task.button)),
      (task.wedges || task.help.length > 0) && el("button", helping, "Do it for me"),
    );
    this.node = el(
      "div",
      { class: "prompt task", tabindex: -1, role: "group", "aria-label": "Try it" },
      el("div", {}, el("span", { class: "kicker" }, "Try it"), proseNodes(text)),
      this.host,
      this.#progress,
      this.#buttons,
    );
  }

  /** @param {string} text */
  tell(text) {
    say(this.#progress, inNotation(text));
  }

  /** Not `disabled`, which would drop the keyboard's focus. @param {boolean} busy */
  setBusy(busy) {
    for (const button of this.#buttons.querySelectorAll("button"))
      button.ariaDisabled = String(busy);
  }

  close() {
    this.node.classList.add("done");
    this.#progress.remove();
    this.#buttons.remove();
  }
}
