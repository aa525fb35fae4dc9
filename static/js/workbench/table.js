/** The head and body of a small table whose first column names the rows. */

import { el } from "../dom.js";

/** @param {string[]} headings @param {string[][]} rows @param {number | null} [marked] a row to set off */
export function tableNodes(headings, rows, marked = null) {
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const body = rows.map(([name, ...cells], index) =>
    el(
      "tr",
      { class: index === marked ? "marked" : null },
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return [el("thead", {}, head), el("tbody", {}, body)];
}
