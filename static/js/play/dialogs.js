/** Opening the page's dialogs. */

import { find } from "../dom.js";
import { tellFailure } from "../toast.js";
import { button } from "../workbench/parts.js";

/**
 * Makes the button of this name fill the dialog of this name, and open it.
 * @param {string} name @param {() => unknown} [fill]
 */
export function opensDialog(name, fill = () => {}) {
  const dialog = find(`#${name}-dialog`, HTMLDialogElement);
  const open = async () => {
    try {
      await fill();
      dialog.showModal();
    } catch (error) {
      tellFailure(error);
    }
  };
  button(name).addEventListener("click", open);
  return { dialog, open };
}
