/** The question that comes before the trying. */

import { el } from "../dom.js";
import { inNotation } from "../notation.js";

/** @import { Notes } from "./types.js" */

/**
 * @param {Notes} notes @param {string} unit
 * @param {(guess: string | null) => Promise<string>} answer resolves to what is wrong with it
 */
export function predictionNode({ opening, guess }, unit, answer) {
  const fault = el("p", { class: "error", role: "alert" });
  /** @param {string | null} given */
  const give = async (given) => {
    fault.textContent = await answer(given);
  };
  const pass = el(
    "button",
    { type: "button", class: "quiet", onclick: () => give(null) },
    "Not sure",
  );
  const fields = opening.choices.length
    ? choiceButtons(opening.choices, guess, give)
    : numberField(guess, unit, give);
  const isOpen = guess === undefined;
  return el(
    "fieldset",
    { class: "prompt predict", disabled: !isOpen },
    el("legend", {}, el("span", { class: "kicker" }, "Predict"), inNotation(opening.question)),
    el("div", { class: "row" }, guess === null ? "You were not sure." : fields, isOpen && pass),
    fault,
  );
}

/** @param {string[]} choices @param {Notes["guess"]} guess @param {(guess: string) => void} give */
function choiceButtons(choices, guess, give) {
  return choices.map((text, index) => {
    const chosen = guess === undefined ? null : guess === String(index);
    const onclick = () => give(String(index));
    return el(
      "button",
      { type: "button", class: "option", "aria-pressed": chosen, onclick },
      inNotation(text),
    );
  });
}

/** @param {Notes["guess"]} guess @param {string} unit @param {(guess: string) => void} give */
function numberField(guess, unit, give) {
  const field = numberInput("Your prediction", guess ?? "");
  field.required = true;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    give(field.value);
  };
  const submit = guess === undefined && el("button", { class: "primary" }, "Predict");
  return el("form", { class: "row", onsubmit }, field, unit, submit);
}

/** Plain text: a phone's number pad may have no minus sign. @param {string} label @param {string} value */
export function numberInput(label, value) {
  return el("input", { "aria-label": label, value, maxlength: 30, autocomplete: "off", size: 8 });
}
