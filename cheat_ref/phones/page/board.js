// What the seat's page and the pad both draw.

import { $, drawn, fill, make, setButton, setButtons } from "./taps.js";

export const SUITS = { C: ["♣", "club"], D: ["♦", "diamond"], H: ["♥", "heart"], S: ["♠", "spade"] };
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JOKER: "joker" };
const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");

export const last = (list) => list[list.length - 1];
export const rankName = (rank) => NAMES[rank] || (SUITS[rank] ? SUITS[rank][1] : rank);
export const rankSign = (rank) => (SUITS[rank] ? SUITS[rank][0] : rank === "JOKER" ? "★" : rank);
export const claimWords = (count, rank) => `${NUMBERS[count] || count} ${rankName(rank)}${count === 1 ? "" : "s"}`;

// The last ruling in words, and what is awaited.
export function drawNews(table, awaited) {
  const { discards, burned, stock, unsure } = table.state;
  const pile = last(table.counts);
  $("pile").textContent = pile;
  $("pile").setAttribute("aria-label", `The pile has ${pile} cards`);
  $("pile").className = `back${pile === "0" ? " empty" : ""}${pile.length > 2 ? " wide" : ""}`;
  $("ruling").textContent = table.correction || (table.ending ? table.ending.headline : last(table.recent)) || "A new game.";
  $("ruling").classList.toggle("corrected", Boolean(table.correction));
  $("facts").textContent = [
    awaited,
    table.under && `The rest of the pile: ${table.under}`,
    discards.length && `Discarded: ${discards.map((set) => set.rank).join(" ")}`,
    (stock || unsure.stock) && `Stock: ${unsure.stock ? "?" : stock}`,
    burned && `Burned: ${unsure.burned ? "?" : burned}`,
    table.sighting,
  ].filter(Boolean).join(" · ");
}

function listed(caption, rows) {
  const list = make("table");
  fill(list, [make("caption", caption), ...rows.map((cells) => {
    const row = make("tr");
    fill(row, cells.map((cell) => make("td", cell)));
    return row;
  })]);
  return list;
}

export function drawEnding(ending) {
  $("ending").hidden = !ending;
  if (!ending) return;
  const lists = [["This game", ending.places], [ending.scores_heading, ending.tonight]];
  fill($("results"), lists.filter(([, rows]) => rows.length).map(([caption, rows]) => listed(caption, rows)));
  $("race").textContent = ending.race;
}

// A sheet covers the board, with words to read or buttons to choose from.
export function openSheet(heading, { text = [], buttons = [], mustChoose = false, className = "" }) {
  $("sheet").hidden = false;
  $("sheet").className = className;
  $("sheet-heading").textContent = heading;
  fill($("sheet-text"), text);
  setButtons($("sheet-buttons"), buttons);
  $("sheet-close").hidden = mustChoose;
  setButton($("sheet-close"), { text: buttons.length ? "Cancel" : "Close", action: closeSheet, opens: true });
  $("sheet-heading").focus();
  drawn();
}

export function closeSheet() {
  $("sheet").hidden = true;
  setButtons($("sheet-buttons"), []);
}

export function showRules(table) {
  const [title, sections] = table.rules;
  const text = sections.map(([heading, rules]) => {
    const section = make("section");
    fill(section, [make("h3", heading), ...rules.map(([, words]) => make("p", words))]);
    return section;
  });
  openSheet(title, { text, className: "whole" });
}
