// The pad's form for the next game: who plays, in what order, and by what rules.

import { drawn, newButton } from "./buttons.js";
import { make, say } from "./dom.js";
import { chooser, labelled, options, textField } from "./forms.js";
import { closeSheet, openSheet } from "./sheets.js";

/**
 * @typedef {object} Plan as things stand
 * @property {boolean} is_under_way
 * @property {string[]} players
 * @property {Record<string, number>} handicaps
 * @property {string[]} known
 * @property {string} rules
 * @property {string[]} rule_sets
 * @property {Record<string, Record<string, string[][]>>} house_rules by section, and by title
 * @property {string} league
 * @property {string[]} leagues
 */

const HANDICAPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, -1, -2, -3, -4];
const MATCHES = [
  ["", "No match"],
  ["10", "First to 10 points"],
  ["20", "First to 20 points"],
  ["3 games", "3 games"],
  ["5 games", "5 games"],
];

/** @param {number} fewer */
const handicapWords = (fewer) =>
  fewer ? `${Math.abs(fewer)} ${fewer > 0 ? "fewer" : "extra"}` : "Even";

/** @param {Plan} plan */
function seating(plan) {
  const players = [...plan.players];
  const handicaps = new Map(Object.entries(plan.handicaps));
  const [list, known, newcomer] = [make("div"), make("select"), textField()];

  /** @param {string} name @param {number} at */
  function row(name, at) {
    const own = handicaps.get(name) ?? 0;
    const choices = [...new Set([...HANDICAPS, own])].map((fewer) => [
      String(fewer),
      handicapWords(fewer),
    ]);
    const handicap = chooser(choices, String(own));
    handicap.setAttribute("aria-label", `${name}'s handicap`);
    handicap.onchange = () => handicaps.set(name, Number(handicap.value));
    const up = () => change(() => players.splice(at - 1, 2, name, players[at - 1]));
    const buttons = [
      { text: "↑", label: `Move ${name} up`, settle: 0, action: at > 0 && up },
      {
        text: "✕",
        label: `Without ${name}`,
        opens: true,
        action: () => change(() => players.splice(at, 1)),
      },
    ];
    return make("div", [make("span", name), handicap, ...buttons.map(newButton)], "entry");
  }

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    list.replaceChildren(...players.map(row));
    known.replaceChildren(
      ...options([["", "Choose…"], ...plan.known.filter((name) => !players.includes(name))]),
    );
    drawn();
  }

  /** @param {{value: string}} field */
  function add(field) {
    const name = field.value.trim();
    if (name && !players.includes(name)) change(() => players.push(name));
    field.value = "";
  }

  known.onchange = () => add(known);
  change(() => {});
  const adding = make(
    "div",
    [labelled("Someone new", newcomer), newButton({ text: "Add", action: () => add(newcomer) })],
    "entry",
  );
  const chosen = () => {
    add(newcomer);
    const order = players.join() === plan.players.join() ? [] : players;
    return { order, handicaps: Object.fromEntries(handicaps) };
  };
  return {
    chosen,
    text: [
      list,
      labelled("Add a player", known),
      adding,
      make("p", "In a new order, the last one deals.", "soft"),
    ],
  };
}

/** @param {Plan} plan */
function houseRules(plan) {
  /** By option. @type {Map<string, string[]>} */
  const settings = new Map();
  const sections = Object.keys(plan.house_rules);
  const [list, select] = [make("div"), make("select")];
  const section = chooser([["", "Anything"], ...sections]);
  const narrow = () => {
    const groups = (section.value ? [section.value] : sections)
      .flatMap((each) => Object.entries(plan.house_rules[each]))
      .map(([label, choices]) => Object.assign(make("optgroup", options(choices)), { label }));
    select.replaceChildren(new Option("Choose…", ""), ...groups);
  };
  section.onchange = narrow;
  narrow();
  const show = () => {
    const rows = [...settings].map(([key, [, words]]) => {
      const action = () => settings.delete(key) && show();
      return make(
        "div",
        [make("span", words), newButton({ text: "✕", label: `Not: ${words}`, action })],
        "entry",
      );
    });
    list.replaceChildren(...rows);
  };
  select.onchange = () => {
    if (select.value)
      settings.set(select.value.split("=")[0], [select.value, select.selectedOptions[0].text]);
    select.value = "";
    show();
  };
  return {
    chosen: () => [...settings.values()].map(([setting]) => setting),
    text: [labelled("House rules about", section), labelled("A house rule", select), list],
  };
}

/** @param {Send} send */
export async function setUpNextGame(send) {
  const plan = /** @type {Plan | undefined} */ (
    (await send({ kind: "look", at: "next game" })).sight
  );
  if (!plan) return;
  const [seats, house] = [seating(plan), houseRules(plan)];
  const rules = chooser([["", `${plan.rules} (as now)`], ...plan.rule_sets]);
  const [league, match] = [
    chooser([["none", "No league"], ...plan.leagues], plan.league),
    chooser(MATCHES),
  ];
  const deal = async () => {
    const wanted = {
      ...seats.chosen(),
      rules: rules.value,
      settings: house.chosen(),
      league: league.value === plan.league ? "" : league.value,
    };
    const { ok, lines = [] } = await send(
      { kind: "set_up", deal: wanted, match: match.value },
      { words: "The next deal" },
    );
    if (ok) closeSheet();
    if (ok) say(lines.filter((line) => / deals|^New player|stays out/.test(line)).join(" "));
  };
  const text = [
    ...(plan.is_under_way
      ? [make("p", "This game isn't over. It will be kept, unfinished.", "soft")]
      : []),
    ...seats.text,
    labelled("Rules", rules),
    ...house.text,
    ...(plan.leagues.length ? [labelled("League", league)] : []),
    labelled("Match", match),
  ];
  openSheet("The next game", {
    text,
    actions: [{ text: "Deal", className: "main", moves: true, action: deal }],
    className: "whole",
  });
}
