// Labelled fields for the pad's sheets.

import { make } from "./dom.js";

/** @param {string} label @param {HTMLElement} field */
export function labelled(label, field) {
  field.setAttribute("aria-label", label);
  return make("label", [make("span", label), field]);
}

/** @param {string} value */
export const textField = (value = "") =>
  Object.assign(make("input"), { value, autocomplete: "off", maxLength: 200 });

export const numberField = () =>
  Object.assign(make("input"), { type: "number", min: "0", inputMode: "numeric" });

/** Each is a value, or a value and its words. @param {(string | string[])[]} choices */
export const options = (choices) =>
  choices.map((each) =>
    Array.isArray(each) ? new Option(each[1], each[0]) : new Option(each, each),
  );

/** @param {(string | string[])[]} choices @param {string} [value] */
export function chooser(choices, value) {
  const select = make("select", options(choices));
  if (value !== undefined) select.value = value;
  return select;
}
