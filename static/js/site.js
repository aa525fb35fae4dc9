/** On every page: "Play" leads back to the visitor's own run, and a lost server is told of. */

import { address, watchConnection } from "./api.js";
import { recall } from "./stored.js";
import { tellConnection } from "./toast.js";

watchConnection(tellConnection);

const currentRun = recall("currentRun", "");
const play = document.querySelector("nav a[data-page=pages]");
if (currentRun && play && !play.hasAttribute("aria-current")) {
  play.setAttribute("href", address(`runs/${currentRun}`));
}
