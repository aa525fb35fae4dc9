/** Arrow keys, WASD and the direction pad. */

import { recall } from "../stored.js";
import { isOffered, part } from "./parts.js";

/** @import { Action } from "../run/types.js" */

/** @type {Record<string, Action>} By place on the keyboard, so that any layout has its WASD. */
const KEYS = {
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
  ArrowLeft: "left",
  KeyW: "up",
  KeyD: "right",
  KeyS: "down",
  KeyA: "left",
};
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox], [type=radio])";

/** Whether a key press belongs to a field, dialog or menu, and not to the page. @param {KeyboardEvent} event */
export function isSpokenFor(event) {
  const inField = event.target instanceof Element && event.target.matches(TYPED_IN);
  const isCovered = document.querySelector("dialog[open], :popover-open") !== null;
  return event.defaultPrevented || inField || isCovered;
}

export class Steering {
  enabled = true;
  /** @type {Action[]} pressed before the run was there */
  #early = [];
  /** @type {(action: Action) => void} */
  #steer = (action) => this.#early.push(action);
  #cameByPointer = false;

  constructor() {
    addEventListener("pointerdown", () => this.#note(true), true);
    addEventListener("keydown", (event) => this.#press(event));
    for (const key of part("pad").querySelectorAll("button")) {
      key.addEventListener("click", () => this.#steer(/** @type {Action} */ (key.value)));
    }
  }

  /** @param {(action: Action) => void} steer */
  connect(steer) {
    this.#steer = steer;
    for (const action of this.#early.splice(0)) steer(action);
  }

  /** @param {boolean} byPointer */
  #note(byPointer) {
    this.#cameByPointer = byPointer;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Tab") this.#note(false);
    const isArrow = event.key.startsWith("Arrow");
    const action = KEYS[isArrow ? event.key : event.code];
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!action || isModified || !this.enabled || !isOffered("steer") || isSpokenFor(event)) return;
    if (!isArrow && !recall("letterKeys", true)) return;
    // A slider or menu that was reached with Tab keeps its own keys.
    const ownsKey = isArrow ? "input, select" : "select";
    if (!this.#cameByPointer && event.target instanceof Element && event.target.matches(ownsKey))
      return;
    event.preventDefault();
    this.#steer(action);
  }
}
