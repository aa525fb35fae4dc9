/** Short messages at the foot of the page. */

import { el } from "./dom.js";

const SHOWN_FOR = 7000;
const SLOW_AFTER = 1500;
const SLOW = "One moment. The first use of an algorithm or features takes a few seconds.";
const toast = el("p", { class: "toast", role: "alert" });
document.body.append(toast);
let timer = 0;

/** @param {string} message @param {{lasting?: boolean}} [options] */
export function tell(message, { lasting = false } = {}) {
  // A modal dialog hides and silences all that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
  clearTimeout(timer);
  if (!lasting) timer = setTimeout(() => toast.replaceChildren(), SHOWN_FOR);
}

/** @param {unknown} error */
export function tellFailure(error) {
  tell(error instanceof Error ? error.message : String(error));
}

let wasReachable = true;

/** @template T @param {Promise<T>} work */
export async function tellIfSlow(work) {
  const notice = setTimeout(() => wasReachable && tell(SLOW, { lasting: true }), SLOW_AFTER);
  try {
    return await work;
  } finally {
    clearTimeout(notice);
    if (toast.textContent === SLOW) toast.replaceChildren();
  }
}

/** For `watchConnection`. @param {boolean} reachable */
export function tellConnection(reachable) {
  if (reachable === wasReachable) return;
  wasReachable = reachable;
  if (reachable) tell("The server is back. Nothing was lost.");
  else tell("Cannot reach the server. Still trying; your moves will wait.", { lasting: true });
}
