// The pad's menus, counts, answers, standings and fines.

import { newButton } from "./buttons.js";
import { make, say } from "./dom.js";
import { chooser, labelled, numberField, textField } from "./forms.js";
import { closeSheet, openSheet, scoreTables } from "./sheets.js";

/**
 * The sheet stays, with its numbers, unless they are taken.
 * @param {Send} send @param {string} heading @param {string[]} labels
 * @param {(numbers: (number | null)[]) => Said} said null stands for one that was left empty
 * @param {Node[]} more
 */
function askNumbers(send, heading, labels, said, more = []) {
  const fields = labels.map(numberField);
  const save = async () => {
    const numbers = fields.map(({ value }) => (value === "" ? null : Number(value)));
    if (numbers.every((number) => number === null)) return;
    if (!numbers.every((number) => number === null || (Number.isInteger(number) && number >= 0)))
      return say("Give whole numbers of cards.");
    if ((await send({ kind: "say", said: said(numbers) }, { words: heading })).ok) closeSheet();
  };
  const text = [
    make(
      "div",
      fields.map((field, at) => labelled(labels[at], field)),
      "fields",
    ),
    ...more,
  ];
  openSheet(heading, {
    text,
    actions: [{ text: "Save", className: "main", moves: true, action: save }],
  });
}

/** @param {Send} send @param {PadView} table */
export function askCardsLeft(send, table) {
  askNumbers(send, "Cards left", table.players, (hands) => ({ kind: "final", hands }));
}

/** @param {Send} send @param {PadView} table */
export function countAll(send, table) {
  const turn = chooser(table.players, table.state.turn ?? "");
  /** @param {(number | null)[]} hands */
  const said = (hands) => {
    const seat = table.players.indexOf(turn.value);
    const plays = [
      ...(table.can.turns.includes(seat) ? [{ kind: "now", seat }] : []),
      ...hands.flatMap((count, at) => (count === null ? [] : [{ kind: "count", seat: at, count }])),
    ];
    return plays.length > 1 ? { kind: "several", plays } : plays[0];
  };
  askNumbers(
    send,
    "Cards in each hand",
    table.players,
    said,
    table.calls_only ? [] : [labelled("Whose turn", turn)],
  );
}

/** @param {Send} send @param {MenuItem} menu @param {(ButtonSpec | false)[]} first */
export function openMenu(send, menu, first = [], path = "") {
  const buttons = menu.items.map((item) => {
    const words = `${path} ${item.label}`.trim();
    const action = () => {
      if (item.items.length) return openMenu(send, item, [], words);
      if (item.number)
        return askNumbers(send, "How many cards?", [item.heading], ([n]) => ({
          ...item.play,
          [item.number]: n,
        }));
      closeSheet();
      send({ kind: "say", said: item.play }, { words: path ? words : `${menu.heading} ${words}` });
    };
    return { text: item.label, meaning: menu.heading + item.label, moves: true, action };
  });
  const isWide = menu.items.some(({ label }) => /\S{11}/.test(label) || label.length > 18);
  openSheet(menu.heading, {
    buttons: [...first, ...buttons],
    isOfTheMoment: true,
    className: isWide ? "wide" : "",
  });
}

/** Shows what comes of a typed line, and says whether it was taken or given a way on. @param {Send} send @param {string} line */
export async function sendLine(send, line, heading = line) {
  const answer = await send({ kind: "typed_line", line }, { words: heading });
  /** @param {string} text @param {string} next @returns {ButtonSpec} */
  const offer = (text, next) => ({
    text,
    moves: true,
    action: () => {
      closeSheet();
      sendLine(send, next, text);
    },
  });
  const { ok, lines = [], suggestions = [], way_on: wayOn, message, advice = "" } = answer;
  if (wayOn) {
    say("");
    openSheet(heading, {
      text: [make("p", `${message} ${wayOn[0]}`)],
      buttons: [offer(wayOn[1], wayOn[1])],
      className: "wide",
      isOfTheMoment: true,
    });
  } else if (message) say(`${message} ${advice}`);
  else if (lines.length) {
    const buttons = [
      ...suggestions.map((each) => offer(`${each}?`, `? ${each}`)),
      Boolean(answer.is_offer) && offer("Yes, do that", "yes"),
    ];
    openSheet(heading, { text: lines.map((text) => make("p", text)), buttons, className: "wide" });
  }
  return ok || Boolean(wayOn);
}

/** @param {Send} send */
export async function showScores(send) {
  const tables = /** @type {Scores[] | undefined} */ (
    (await send({ kind: "look", at: "scores" })).sight
  );
  if (tables)
    openSheet("Scores", {
      text: tables.length ? scoreTables(tables) : [make("p", "No scored games yet tonight.")],
    });
}

/** @param {Send} send @param {PadView} table */
export async function showFines(send, table) {
  const { sight } = await send({ kind: "look", at: "fines" });
  if (!sight) return;
  const { owed, kitty, usual } = /** @type {{owed: string[][], kitty: string, usual: string[]}} */ (
    sight
  );
  /** @param {string} name @param {string} deed @param {string} forfeit */
  const levy = async (name, deed, forfeit) => {
    const { ok } = await send(
      { kind: "levy", name, deed, forfeit },
      { words: `${name} ${deed} ${forfeit}` },
    );
    if (ok) showFines(send, table);
  };
  const rows = owed.map(([name, forfeit]) => {
    const deeds = [
      ["Paid", "paid"],
      ["Let off", "let off"],
    ].map(([text, deed]) =>
      newButton({
        text,
        label: `${text}: ${name}, ${forfeit}`,
        moves: true,
        action: () => levy(name, deed, forfeit),
      }),
    );
    return make("div", [make("span", `${name}: ${forfeit}`), ...deeds], "entry");
  });
  /** @param {string} name */
  const askWhat = (name) => {
    const other = textField();
    const buttons = usual.map((text) => ({
      text,
      moves: true,
      action: () => levy(name, "owes", text),
    }));
    const save = {
      text: "Save",
      className: "main",
      moves: true,
      action: () => levy(name, "owes", other.value),
    };
    openSheet(`What does ${name} owe?`, {
      text: [labelled("Something else", other)],
      buttons,
      actions: [save],
    });
  };
  const askWho = () =>
    openSheet("Who is fined?", {
      buttons: table.players.map((text) => ({ text, opens: true, action: () => askWhat(text) })),
      className: "wide",
    });
  const text = [
    ...(rows.length ? rows : [make("p", "Nobody owes anything.")]),
    make("p", kitty && `Paid into the kitty: ${kitty}`, "soft"),
  ];
  openSheet("Fines", {
    text,
    actions: [{ text: "Fine someone…", className: "main", opens: true, action: askWho }],
  });
}
