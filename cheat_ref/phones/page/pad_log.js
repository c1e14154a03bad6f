// The numbered log on the pad, and putting a line of it right.

import { newButton } from "./buttons.js";
import { $, make, say } from "./dom.js";
import { chooser, labelled, textField } from "./forms.js";
import { openSheet } from "./sheets.js";
import { rankName } from "./words.js";

/** @typedef {{number: number, line: string, text: string}} Entry */
/** @typedef {{game: number, before: number | null, moment: string, players: string[], lines: Entry[]}} Log */

const DEEDS = [
  ["claims", "claimed"],
  ["calls lie", "called, and it was a lie"],
  ["calls honest", "called, and it was honest"],
  ["pass", "passed"],
  ["discards", "discarded a set"],
];
const COUNTS = Array.from({ length: 12 }, (_, at) => String(at + 1));

/** Choosers that write a line into its field, which can be typed in too. @param {Log} log @param {string[]} ranks @param {string} line */
function composer(log, ranks, line) {
  const [name, rest = ""] = line.split(": ");
  const [, count = "1", rank = ranks[0]] = rest.match(/^(\d+) (\w+)$/) ?? [];
  const said = DEEDS.find(([deed]) => rest.startsWith(deed))?.[0] ?? "claims";
  const who = chooser(log.players, log.players.includes(name) ? name : undefined);
  const [deed, many] = [chooser(DEEDS, said), chooser(COUNTS, count)];
  const which = chooser(
    ranks.map((each) => [each, `${rankName(each)}s`]),
    rank,
  );
  const field = textField(line);
  const form = make("div", [
    labelled("Who", who),
    labelled("What", deed),
    labelled("How many", many),
    labelled("Rank", which),
  ]);
  const showNeeded = () => {
    many.disabled = deed.value !== "claims";
    which.disabled = many.disabled && deed.value !== "discards";
  };
  const write = () => {
    /** @type {Record<string, string>} */
    const words = {
      claims: `${many.value} ${which.value}`,
      discards: `discards ${rankName(which.value)}s`,
    };
    field.value = `${who.value}: ${words[deed.value] ?? deed.value}`;
    showNeeded();
  };
  form.addEventListener("change", write);
  if (line) showNeeded();
  else write();
  return { field, text: [form, labelled("The line", field)] };
}

/** @param {Send} send @param {PadView} table @param {number} [game] */
export async function showLog(send, table, game) {
  const log = /** @type {Log | undefined} */ (
    (await send({ kind: "look", at: "log", game })).sight
  );
  if (!log) return;
  /** @param {string} line */
  const correct = async (line) => {
    const { ok, message } = await send(
      { kind: "typed_line", line, game: log.game },
      { words: line, moment: log.moment },
    );
    if (ok) showLog(send, table, log.game);
    else if (message) say(message);
  };
  /** @param {string} heading @param {string} verb @param {string} line */
  const compose = (heading, verb, line) => {
    const { field, text } = composer(log, table.ranks, line);
    const save = {
      text: "Save",
      className: "main",
      moves: true,
      action: () => correct(`${verb} ${field.value}`),
    };
    openSheet(heading, { text, actions: [save] });
  };
  /** @param {Entry} entry */
  const choose = ({ number, line, text }) => {
    const buttons = [
      {
        text: "Fix it…",
        opens: true,
        action: () => compose(`Line ${number} should be`, `fix ${number}`, line),
      },
      { text: "Drop it", moves: true, action: () => correct(`drop ${number}`) },
      {
        text: "Insert a line before it…",
        opens: true,
        action: () => compose(`Before line ${number}`, `insert ${number}`, ""),
      },
    ];
    openSheet(`Line ${number}`, { text: [make("p", text)], buttons, className: "wide" });
  };
  const rows = log.lines.map((entry) =>
    newButton({
      text: `${entry.number}. ${entry.text}`,
      className: "line",
      opens: true,
      action: () => choose(entry),
    }),
  );
  const earlier = log.game === table.game ? log.before : null;
  const actions = earlier
    ? [{ text: `Game ${earlier}`, opens: true, action: () => showLog(send, table, earlier) }]
    : [];
  openSheet(`Game ${log.game}: tap a line to change it`, {
    text: rows.length ? rows : [make("p", "Nothing has been played.")],
    actions,
  });
  $("sheet-body").scrollTop = $("sheet-body").scrollHeight;
}
