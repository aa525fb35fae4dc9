/** The editor's one line of news: what is wrong, what the world lacks, or what was just done. */

import { find } from "../dom.js";

/** @import { Draft } from "./draft.js" */

export class Status {
  #root;
  #line;
  #draft;
  #news = "";
  #complaint = "";

  /** @param {HTMLElement} root @param {Draft} draft */
  constructor(root, draft) {
    this.#root = root;
    this.#line = find(".editor-status", HTMLElement, root);
    this.#draft = draft;
    draft.addEventListener("change", () => this.tell(""));
    draft.addEventListener("checked", () => this.#show());
    this.#show();
  }

  /** @param {string} news */
  tell(news) {
    [this.#news, this.#complaint] = [news, ""];
    this.#show();
  }

  /** @param {string} complaint */
  complain(complaint) {
    this.#complaint = complaint;
    this.#show();
  }

  /** Does some work, and shows why if it fails. @param {() => unknown} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.complain(/** @type {Error} */ (error).message);
    }
  }

  /** Gives the button with this `data-do` its work. @param {string} name @param {() => unknown} work */
  onPress(name, work) {
    const button = find(`[data-do=${name}]`, HTMLButtonElement, this.#root);
    button.addEventListener("click", () => this.attempt(work));
    return button;
  }

  #show() {
    const { problem, latest } = this.#draft;
    const fault = this.#complaint || problem;
    const text = fault || this.#news || latest.notes.join(" ");
    this.#line.classList.toggle("error", Boolean(fault));
    // A live region repeats itself whenever it is written to.
    if (this.#line.textContent !== text) this.#line.textContent = text;
  }
}
