/** Presentation mode, the list of keys, and the board as a table. */

import { recall, remember } from "../stored.js";
import { button, input, part } from "../workbench/parts.js";
import { isSpokenFor } from "../workbench/steering.js";
import { opensDialog } from "./dialogs.js";

/** @import { Workbench } from "../workbench/workbench.js" */

/** @param {Workbench} workbench */
export function mountAids({ stage, autoplay, steering }) {
  const keys = opensDialog("keys");
  opensDialog("table", () => part("board-table").replaceChildren(stage.board.table()));
  button("present").addEventListener("click", togglePresenting);
  button("stop-presenting").addEventListener("click", togglePresenting);

  const letterKeys = input("letter-keys");
  letterKeys.checked = recall("letterKeys", true);
  letterKeys.addEventListener("change", () => remember("letterKeys", letterKeys.checked));

  addEventListener("keydown", (event) => {
    if (isSpokenFor(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const isPlaying = steering.enabled && stage.view !== "plan";
    if (event.key === " " && isPlaying && target.matches("body, .board, [type=range]"))
      autoplay.toggle();
    else if (!letterKeys.checked || target.matches("select")) return;
    else if (event.key === "?") keys.open();
    else if (event.key.toLowerCase() === "p") togglePresenting();
    else return;
    event.preventDefault();
  });
}

function togglePresenting() {
  document.documentElement.classList.toggle("presenting");
}
