/** The head and body of a table whose first column names the rows. */

import { el } from "./dom.js";

/**
 * @param {string[]} headings an empty one leaves a plain corner
 * @param {(string | Node)[][]} rows
 * @param {number | null} [marked] a row to set off
 */
export function tableNodes(headings, rows, marked = null) {
  const head = headings.map((name) => (name ? el("th", { scope: "col" }, name) : el("td")));
  const body = rows.map(([name, ...cells], index) =>
    el(
      "tr",
      { class: index === marked ? "marked" : null },
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return [el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)];
}
