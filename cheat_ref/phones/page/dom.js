// Making and filling elements. Users' text only ever goes in as text.

const SMALLEST_PX = 10;
let messageTimer = 0;

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template T @param {T[]} list */
export const last = (list) => list[list.length - 1];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | (Node | string)[]} content
 */
export function make(tag, content = "", className = "") {
  const element = document.createElement(tag);
  element.append(...(Array.isArray(content) ? content : [content]));
  if (className) element.className = className;
  return element;
}

/** @param {Element} element */
const overflows = (element) =>
  element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;

/** Makes its letters smaller until nothing is cut, and says whether that did. @param {HTMLElement} box */
export function fit(box) {
  const isCut = () => [box, ...box.querySelectorAll(".name")].some(overflows);
  box.style.fontSize = "";
  for (const name of box.querySelectorAll(".name")) {
    name.textContent = name.getAttribute("data-whole");
    if (overflows(name)) name.textContent = name.getAttribute("data-short");
  }
  let size = isCut() ? Number.parseFloat(getComputedStyle(box).fontSize) : 0;
  for (; size > SMALLEST_PX && isCut(); size -= 1) box.style.fontSize = `${size - 1}px`;
  return !isCut();
}

/** One that `fit` shortens if it must. @param {View} view @param {number} seat */
export function nameOf(view, seat) {
  const name = make("span", view.players[seat], "name");
  Object.assign(name.dataset, { whole: view.players[seat], short: view.labels[seat] });
  return name;
}

/** @param {string} text */
export function say(text, isBrief = false) {
  Object.assign($("message"), { textContent: text, hidden: !text });
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => say(""), isBrief ? 1500 : 9000);
}

/** In place of the whole page, or with no heading, the page again. @param {string} heading */
export function showNotice(heading, text = "") {
  $("notice").hidden = !heading;
  $("notice").replaceChildren(
    make("div", [make("i", "", "back"), make("i", "", "back"), make("i", "", "back")], "fan"),
    make("h1", heading),
    make("p", text),
    Object.assign(make("button", "", "main"), { id: "take", hidden: true }),
  );
}
