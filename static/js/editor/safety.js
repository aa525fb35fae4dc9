/** Unapplied edits outlive a reload, a closed editor and a closed tab. */

import { keepUnapplied, unappliedEdits } from "./saved.js";

/** @import { Draft } from "./draft.js" */

/** Storage is slow, so it waits for a pause in the painting. */
const PAUSE = 300;

export class Safety {
  #draft;
  #base;
  #timer = 0;
  #applied = false;

  /** @param {Draft} draft @param {AbortSignal} signal ends the watch, after a last save */
  constructor(draft, signal) {
    this.#draft = draft;
    this.#base = draft.original.picture.digest;
    const keepSoon = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#keep(), PAUSE);
    };
    draft.addEventListener("change", keepSoon, { signal });
    signal.addEventListener("abort", () => this.#keep());
    document.addEventListener("visibilitychange", () => this.#keep(), { signal });
    // Only where storage is full or barred does the browser have to ask before leaving.
    addEventListener("beforeunload", (event) => this.#keep() || event.preventDefault(), { signal });
  }

  /** Brings back what was left of editing this same world. @returns {boolean} whether any was */
  restore() {
    const left = unappliedEdits().find(({ base }) => base === this.#base);
    if (left) this.#draft.add(left.version);
    return Boolean(left);
  }

  markApplied() {
    this.#applied = true;
    this.#keep();
  }

  /** @returns {boolean} whether nothing would be lost now */
  #keep() {
    clearTimeout(this.#timer);
    if (!this.#draft.canUndo && !this.#draft.canRedo) return true; // another tab may have edits
    const atRisk = this.#draft.isEdited && !this.#applied;
    return keepUnapplied(this.#base, atRisk ? this.#draft.version : null) || !atRisk;
  }
}
