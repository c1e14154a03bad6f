// Every button goes through here, so that no tap lands on something that nobody aimed at.
//
// Buttons keep their places and are reused. One ignores taps for a moment after its meaning
// changes, and so does whatever is under a finger that has just made a move.

const SETTLE_MS = 350; // a finger already on its way down was aimed at what was there before
const DOUBLE_TAP_MS = 650;
const FINGER_PX = 12;

let lastMove = { at: -Infinity, x: 0, y: 0 };
let isDrawn = false;
let onIgnored = () => {};

export const $ = (id) => document.getElementById(id);
export const whenIgnored = (tell) => { onIgnored = tell; };

// While a tap is on its way, a menu would be of a table that is about to change, and close with it.
export const setWaiting = (is) => document.body.setAttribute("aria-busy", is);
const isWaiting = () => document.body.getAttribute("aria-busy") === "true";

export function make(tag, text, className) {
  const element = document.createElement(tag);
  element.textContent = text || "";
  if (className) element.className = className;
  return element;
}

export function fill(parent, children) {
  parent.textContent = "";
  children.forEach((child) => parent.appendChild(child));
}

function holdUntil(button, time) {
  if (time <= Math.max(button.readyAt || 0, performance.now())) return;
  button.readyAt = time;
  button.setAttribute("aria-disabled", "true");
  clearTimeout(button.timer);
  button.timer = setTimeout(() => button.removeAttribute("aria-disabled"), time - performance.now());
}

const moveButtons = () => [...document.querySelectorAll("button")].filter((each) => each.spec && each.spec.moves);

// After a change that this phone didn't make, every move means something new.
export function holdMoves(except) {
  moveButtons().filter((each) => each !== except).forEach((each) => holdUntil(each, performance.now() + SETTLE_MS));
}

// Call after drawing. It covers whatever has come under the finger that made the last move.
export function drawn() {
  isDrawn = true;
  const { at, x, y } = lastMove;
  if (performance.now() > at + DOUBLE_TAP_MS) return;
  for (const button of document.querySelectorAll("button")) {
    const box = button.getBoundingClientRect();
    const isNear = x > box.left - FINGER_PX && x < box.right + FINGER_PX && y > box.top - FINGER_PX && y < box.bottom + FINGER_PX;
    if (box.width && isNear) holdUntil(button, at + DOUBLE_TAP_MS);
  }
}

function listen(button) {
  button.addEventListener("pointerdown", () => {
    button.aim = { at: performance.now(), meaning: button.meaning };
  });
  button.addEventListener("click", (event) => {
    const aim = (event.detail && button.aim) || { at: performance.now(), meaning: button.meaning };
    button.aim = null;
    const { action, moves, opens } = button.spec;
    if (aim.at < button.readyAt || aim.meaning !== button.meaning || (opens && isWaiting())) return onIgnored();
    if (moves || opens) {
      const box = button.getBoundingClientRect();
      const [x, y] = event.detail ? [event.clientX, event.clientY] : [box.left + box.width / 2, box.top + box.height / 2];
      lastMove = { at: performance.now(), x, y };
    }
    action();
    drawn();
  });
}

// A spec has `text`, and `action` unless it is disabled. It may have a `label` to be read aloud,
// a `className`, `pressed`, a `meaning` if the words alone don't tell it, and whether it `moves`
// the game on or `opens` other buttons.
export function setButton(button, spec) {
  if (!button.spec) listen(button);
  const meaning = spec.meaning || spec.label || spec.text;
  if (isDrawn && meaning !== button.meaning) holdUntil(button, performance.now() + (spec.settle || SETTLE_MS));
  Object.assign(button, { spec, meaning, disabled: !spec.action });
  if (spec.parts) fill(button, spec.parts);
  else if (button.textContent !== spec.text) button.textContent = spec.text;
  if (spec.className !== undefined) button.className = spec.className;
  for (const [name, value] of [["aria-label", spec.label], ["aria-pressed", spec.pressed], ["data-card", spec.card]]) {
    if (value === undefined) button.removeAttribute(name);
    else button.setAttribute(name, value);
  }
}

export function setButtons(parent, specs) {
  while (parent.children.length > specs.length) parent.removeChild(parent.lastChild);
  specs.forEach((spec, at) => setButton(parent.children[at] || parent.appendChild(make("button")), spec));
}

addEventListener("resize", () => holdMoves());
