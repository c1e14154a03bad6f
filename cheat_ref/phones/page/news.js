// The last ruling in words. A verdict stays there until it can have been read.

import { $, fit, last } from "./dom.js";

const LEAST_MS = 4000;
const MS_A_LETTER = 55;
const MOST_WAITING = 3;

/** @type {Told[]} */
let verdicts = []; // the first is on show
let seen = { game: 0, number: 0 };
let timer = 0;
let redraw = () => {};

/** @param {View} view */
function takeVerdicts(view) {
  const number = last(view.recent)?.number ?? 0;
  if (view.game !== seen.game || view.correction || number < seen.number) {
    clearTimeout(timer);
    [verdicts, timer] = [[], 0];
  } else {
    verdicts.push(...view.recent.filter((each) => each.is_verdict && each.number > seen.number));
    verdicts.splice(1, verdicts.length - MOST_WAITING);
  }
  seen = { game: view.game, number };
  if (!verdicts.length || timer) return;
  const next = () => {
    verdicts.shift();
    timer = 0;
    redraw();
  };
  timer = setTimeout(next, Math.max(LEAST_MS, MS_A_LETTER * verdicts[0].text.length));
}

/** @param {View} view */
function facts(view) {
  const { discards, burned, stock, unsure } = view.state;
  return [
    view.under && `The rest of the pile: ${view.under}`,
    discards.length && `Discarded: ${discards.map((set) => set.rank).join(" ")}`,
    (stock || unsure.stock) && `Stock: ${unsure.stock ? "?" : stock}`,
    burned && !unsure.burned && `Burned: ${burned}`,
    view.sighting,
  ];
}

/** Ends with an ellipsis, and never through a line, where even small letters don't fit. */
function fitNews() {
  const [box, lines] = [$("told"), $("told-lines")];
  lines.style.removeProperty("-webkit-line-clamp");
  if (fit(box)) return;
  const height = Number.parseFloat(getComputedStyle(lines).lineHeight);
  lines.style.setProperty("-webkit-line-clamp", String(Math.floor(box.clientHeight / height)));
}

/** @param {View} view @param {string} awaited @param {string} sending what is on its way */
export function drawNews(view, awaited, sending) {
  redraw = () => drawNews(view, awaited, sending);
  takeVerdicts(view);
  const [pile, latest] = [last(view.counts), last(view.recent)];
  const ruling = verdicts[0] ?? latest;
  const since = ruling?.number !== latest?.number && `Then: ${latest.text}`;
  $("pile").textContent = pile;
  $("pile").setAttribute("aria-label", `The pile has ${pile} cards`);
  $("pile").className = `back${pile === "0" ? " empty" : ""}`;
  $("ruling").textContent = view.correction || ruling?.text || "A new game.";
  $("ruling").classList.toggle("corrected", Boolean(view.correction));
  Object.assign($("sending"), { hidden: !sending, textContent: `Sending: ${sending}…` });
  $("facts").textContent = [since, awaited, ...facts(view)].filter(Boolean).join(" · ");
  fit($("pile"));
  fitNews();
}

addEventListener("resize", () => redraw());
