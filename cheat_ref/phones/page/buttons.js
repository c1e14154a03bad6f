// Every button goes through here, so that no tap lands on something that nobody aimed at.
//
// Buttons keep their places and are reused. One ignores taps for a moment after its meaning
// changes, and so does whatever is under a finger that has just made a move.

import { fit, make, say } from "./dom.js";

const SETTLE_MS = 350; // a finger already on its way down was aimed at what was there before
const DOUBLE_TAP_MS = 650;
const FINGER_PX = 12;

/** @typedef {{at: number, meaning: string}} Aim */
/** @typedef {{spec: ButtonSpec, meaning: string, readyAt: number, timer: number, aim: Aim | null}} State */

/** @type {WeakMap<Element, State>} */
const states = new WeakMap();
let lastMove = { at: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
let isDrawn = false;

const everyButton = () => [...document.querySelectorAll("button")];

/** @param {Element} button @param {number} time */
function holdUntil(button, time) {
  const state = states.get(button);
  if (!state || time <= Math.max(state.readyAt, performance.now())) return;
  state.readyAt = time;
  button.setAttribute("aria-disabled", "true");
  clearTimeout(state.timer);
  state.timer = setTimeout(() => button.removeAttribute("aria-disabled"), time - performance.now());
}

/** After a change that this phone didn't make, every move means something new. */
export function holdMoves() {
  for (const button of everyButton()) {
    const isHeld = states.get(button)?.spec.moves && !button.matches(".keeps-aim");
    if (isHeld) holdUntil(button, performance.now() + SETTLE_MS);
  }
}

/** Call after drawing. It covers whatever has come under the finger that made the last move. */
export function drawn() {
  isDrawn = true;
  const { at, x, y } = lastMove;
  for (const button of everyButton().filter((each) => each.offsetWidth)) {
    fit(button);
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const distance = Math.max(left - x, x - right, top - y, y - bottom);
    if (distance < FINGER_PX) holdUntil(button, at + DOUBLE_TAP_MS);
  }
}

/** @param {HTMLElement} button @returns {State} */
function listenTo(button) {
  /** @type {State} */
  const state = { spec: {}, meaning: "", readyAt: 0, timer: 0, aim: null };
  const aimNow = () => ({ at: performance.now(), meaning: state.meaning });
  button.addEventListener("pointerdown", () => {
    state.aim = aimNow();
  });
  button.addEventListener("click", (event) => {
    const aim = (event.detail && state.aim) || aimNow();
    const { action, moves, opens } = state.spec;
    state.aim = null;
    if (aim.at < state.readyAt || aim.meaning !== state.meaning)
      return say("Too quick: that tap was not taken.", true);
    if (moves || opens) {
      const box = button.getBoundingClientRect();
      const [x, y] = event.detail
        ? [event.clientX, event.clientY]
        : [box.x + box.width / 2, box.y + box.height / 2];
      lastMove = { at: performance.now(), x, y };
    }
    if (action) action();
    drawn();
  });
  states.set(button, state);
  return state;
}

/** @param {HTMLElement} button @param {ButtonSpec} spec */
export function setButton(button, spec) {
  const state = states.get(button) ?? listenTo(button);
  const meaning = spec.meaning || spec.label || spec.text || "";
  if (isDrawn && meaning !== state.meaning)
    holdUntil(button, performance.now() + (spec.settle ?? SETTLE_MS));
  Object.assign(state, { spec, meaning });
  Object.assign(button, { disabled: !spec.action, className: spec.className ?? "" });
  if (spec.parts) button.replaceChildren(...spec.parts);
  else if (button.textContent !== spec.text) button.textContent = spec.text ?? "";
  const attributes = {
    "aria-label": spec.label,
    "aria-pressed": spec.pressed,
    "data-card": spec.card,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) button.removeAttribute(name);
    else button.setAttribute(name, String(value));
  }
  return button;
}

/** Those that are false are left out. @param {HTMLElement} parent @param {(ButtonSpec | false)[]} specs */
export function setButtons(parent, specs) {
  const shown = specs.filter((each) => each !== false);
  while (parent.children.length > shown.length) parent.lastChild?.remove();
  shown.forEach((spec, at) => {
    const button = parent.children[at] ?? parent.appendChild(make("button"));
    setButton(/** @type {HTMLElement} */ (button), spec);
  });
}

/** @param {ButtonSpec} spec */
export const newButton = (spec) => setButton(make("button"), spec);

addEventListener("resize", () => {
  holdMoves();
  drawn();
});
