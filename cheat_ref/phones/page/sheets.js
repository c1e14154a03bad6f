// What covers the board: words to read, buttons to choose from, a form, or a game's ending.

import { drawn, setButtons } from "./buttons.js";
import { $, make } from "./dom.js";

/**
 * @typedef {object} Sheet
 * @property {Node[]} [text]
 * @property {(ButtonSpec | false)[]} [buttons]
 * @property {ButtonSpec[]} [actions] beside Close, and always in sight
 * @property {boolean} [mustChoose]
 * @property {boolean} [isOfTheMoment] so it closes if the table moves on
 * @property {string} [className]
 */

let isFleeting = false;

/** @param {string} heading @param {Sheet} sheet */
export function openSheet(
  heading,
  { text = [], buttons = [], actions = [], mustChoose, isOfTheMoment, className = "" },
) {
  isFleeting = Boolean(isOfTheMoment);
  Object.assign($("sheet"), { hidden: false, className });
  $("sheet-heading").textContent = heading;
  $("sheet-text").replaceChildren(...text);
  setButtons($("sheet-buttons"), buttons);
  const close = { text: isOfTheMoment ? "Cancel" : "Close", action: closeSheet, opens: true };
  setButtons($("sheet-actions"), [!mustChoose && close, ...actions]);
  $("sheet-body").scrollTop = 0;
  $("sheet-heading").focus();
  drawn();
}

export function closeSheet() {
  $("sheet").hidden = true;
  $("sheet-text").replaceChildren();
  setButtons($("sheet-buttons"), []);
  setButtons($("sheet-actions"), []);
}

export function closeStaleSheet() {
  if (isFleeting) closeSheet();
}

/** @param {string} caption @param {string[][]} rows */
function listed(caption, rows) {
  const lines = rows.map((cells) =>
    make(
      "tr",
      cells.map((cell) => make("td", cell)),
    ),
  );
  return make("table", [make("caption", caption), ...lines]);
}

/** @param {Scores[]} tables */
export const scoreTables = (tables) =>
  tables.flatMap(({ heading, rows, race }) => [listed(heading, rows), make("p", race)]);

/** @param {View} view */
export function drawEnding({ ending }) {
  $("ending").hidden = !ending;
  if (!ending) return;
  const places = ending.places.length ? [listed("This game", ending.places)] : [];
  $("results").replaceChildren(
    make("h2", ending.headline),
    ...places,
    ...scoreTables(ending.scores),
  );
}

/** @param {View} view */
export function showRules({ rules: [title, sections] }) {
  const text = sections.flatMap(([heading, rules]) => [
    make("h3", heading),
    ...rules.map(([, words]) => make("p", words)),
  ]);
  openSheet(title, { text, className: "whole" });
}
