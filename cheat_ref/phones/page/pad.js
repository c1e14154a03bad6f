// The referee's pad: one phone for the whole table. It draws what the server offers, and no more.

import { setButton, setButtons } from "./buttons.js";
import { $, last, make, nameOf, say } from "./dom.js";
import { Link } from "./link.js";
import { drawNews } from "./news.js";
import { setUpNextGame } from "./next_game.js";
import { showLog } from "./pad_log.js";
import { askCardsLeft, countAll, openMenu, sendLine, showFines, showScores } from "./pad_sheets.js";
import { closeSheet, closeStaleSheet, drawEnding, openSheet, showRules } from "./sheets.js";
import { claimWords, rankName, rankSign } from "./words.js";

const ROWS = 3;
const COLUMNS = 4;
const COUNT_KEYS = 6;
const GAP = { text: "", label: "Nothing", className: "gap" };

/** As it is shown, which may be a claim ahead of the laptop. @type {PadView} */
let table;
let isStalled = false; // more is on its way than the pad can see past
/** The first tap of a move that takes two. @type {{count?: number, rank?: string, caller?: number, claimant?: number, bet?: boolean}} */
let chosen = {};

/** @type {Link<PadView>} */
const link = new Link("pad", update);
const { send } = link;

/** @param {Said} said @param {string} words */
async function tell(said, words) {
  chosen = {};
  closeStaleSheet();
  const answer = await send({ kind: "say", said }, { words, follows: !isStalled });
  if (answer.ok) return;
  chosen = {}; // any was of a claim that has not been made
  draw();
}

/** @param {string} text @param {unknown} isOffered @param {Said} said @returns {ButtonSpec} */
const move = (text, isOffered, said, words = text) => ({
  text,
  moves: true,
  action: Boolean(isOffered) && (() => tell(said, words)),
});

/** @param {string} text @param {unknown} isOffered @param {() => unknown} action @returns {ButtonSpec} */
const opener = (text, isOffered, action) => ({
  text,
  opens: true,
  action: Boolean(isOffered) && !link.moves.length && action,
});

/** @param {typeof chosen} change */
const choose = (change) => () => {
  chosen = { ...chosen, ...change };
  draw();
};

/** It names whom the pad showed, so that it can't be stored for anyone else. @param {number} count @param {string} rank */
function claim(count, rank) {
  const name = table.state.turn ?? "";
  tell(
    { kind: "claim", seat: table.players.indexOf(name), count, rank },
    `${claimWords(count, rank)} for ${name}`,
  );
}

/** @param {number} count @param {string} rank @returns {ButtonSpec} */
function claimButton(count, rank) {
  const parts = [make("small", `${count}×`), make("b", rankSign(rank))];
  return {
    parts,
    label: claimWords(count, rank),
    className: "cell",
    moves: true,
    action: () => claim(count, rank),
  };
}

/** One tap: a row for each rank. A single rank has the whole grid to itself. @param {Claims} claims */
function gridOfClaims(claims) {
  const size = claims.length === 1 ? ROWS * COLUMNS : COLUMNS;
  return claims.flatMap(([rank, counts]) => {
    const cells = Array.from({ length: size }, (_, at) =>
      counts[at] ? claimButton(counts[at], rank) : GAP,
    );
    const buttons = counts.slice(size).map((count) => claimButton(count, rank));
    const showAll = () =>
      openSheet(`How many ${rankName(rank)}s?`, { buttons, isOfTheMoment: true });
    return claims.length === 1
      ? cells
      : [...cells, { ...opener("+", buttons.length, showAll), label: `More ${rankName(rank)}s` }];
  });
}

/** Two taps, in either order: a count and a rank. @param {Claims} claims @returns {ButtonSpec[]} */
function countsAndRanks(claims) {
  const [offered, counts] = [new Map(claims), claims[0][1]];
  /** @param {typeof chosen} change */
  const pick = (change) => {
    const { count, rank } = { ...chosen, ...change };
    closeStaleSheet();
    return count && rank ? claim(count, rank) : choose(change)();
  };
  /** @param {number} count */
  const key = (count) => ({
    text: `${count}×`,
    label: claimWords(count, "card"),
    className: "count",
    pressed: chosen.count === count,
    moves: Boolean(chosen.rank),
    action: () => pick({ count }),
  });
  const showAll = () =>
    openSheet("How many?", { buttons: counts.slice(COUNT_KEYS).map(key), isOfTheMoment: true });
  const isMany = (chosen.count ?? 0) > counts[COUNT_KEYS - 1];
  return [
    ...Array.from({ length: COUNT_KEYS }, (_, at) => (counts[at] ? key(counts[at]) : GAP)),
    {
      ...opener("+", counts[COUNT_KEYS], showAll),
      label: "More cards",
      className: "count",
      pressed: isMany,
    },
    ...table.ranks.map((rank) => ({
      text: rankSign(rank),
      label: `${rankName(rank)}s`,
      className: "cell",
      pressed: chosen.rank === rank,
      moves: Boolean(chosen.count),
      action: offered.has(rank) && (() => pick({ rank })),
    })),
  ];
}

function claimants() {
  return table.players.map((name, seat) => ({
    parts: [nameOf(table, seat)],
    label: `On ${name}`,
    pressed: chosen.claimant === seat,
    action:
      table.can.callers.includes(seat) && seat !== chosen.caller && choose({ claimant: seat }),
  }));
}

/** @returns {[kind: string, asked: string, buttons: ButtonSpec[]]} */
function grid() {
  const { claims, needs_claimant: needsClaimant, flip } = table.can;
  const { turn, phase } = table.state;
  if (table.ending) return ["none", "", []];
  if (table.challenge === "force")
    return ["none", `${table.challenger} forces. Is such a card shown?`, []];
  if (table.challenge === "last claim")
    return ["none", "Turn those last cards up. Was it a lie?", []];
  if (table.challenge && !table.virtual)
    return ["none", `${table.challenger} turns it up. Was it a lie?`, []];
  if (table.challenge)
    return [
      "one",
      `${table.challenger} turns one card up.`,
      [move("Turn one up", flip, { kind: "flips", position: 1 })],
    ];
  if (needsClaimant && (table.calls_only || chosen.caller !== undefined)) {
    return [
      "names",
      chosen.caller === undefined
        ? "Tap Call by the caller, then whose claim:"
        : "Whose claim was it?",
      claimants(),
    ];
  }
  const lastCall = phase === "last-call" ? "Last call! Tap Call, or It stands." : "";
  if (table.virtual) return ["none", lastCall || `${turn || "Anyone"} to play: ${table.next}.`, []];
  if (!claims.length) return ["none", lastCall || "Tap the player whose turn it is.", []];
  const asked =
    chosen.caller === undefined
      ? lastCall || `${turn} claims:`
      : `${table.players[chosen.caller]} calls. Was it a lie?`;
  if (claims.length > ROWS + 1 || (claims.length > ROWS && table.ranks.length > COLUMNS))
    return ["keys", asked, countsAndRanks(claims)];
  return [claims.length === 1 ? "single" : "rows", asked, gridOfClaims(claims)];
}

/** @param {number} seat @returns {ButtonSpec} */
function call(seat) {
  const label = `${table.players[seat]} calls`;
  const claimant = chosen.claimant === seat ? undefined : chosen.claimant;
  const isOffered = table.can.callers.includes(seat);
  const inTwoTaps = { action: isOffered && choose({ caller: seat, bet: false, claimant }) };
  const how = table.can.needs_verdict
    ? inTwoTaps
    : move("", isOffered, { kind: "call", seats: [seat] }, label);
  return {
    ...how,
    text: "Call",
    label,
    className: "caller",
    pressed: chosen.caller === seat && !chosen.bet,
  };
}

function drawPlayers() {
  const buttons = table.players.flatMap((name, seat) => {
    const [isOnTurn, count, remark] = [
      name === table.state.turn && !table.calls_only,
      table.counts[seat],
      table.remarks[seat],
    ];
    const player = {
      ...move("", table.can.turns.includes(seat), { kind: "now", seat }, `It is ${name}'s turn`),
      className: isOnTurn ? "player turn" : "player",
      parts: [nameOf(table, seat), make("p", [make("b", count), make("small", remark)])],
      label: `${name}, ${count} cards${remark && `, ${remark}`}. ${isOnTurn ? "On turn" : "Make it their turn"}`,
      meaning: name,
    };
    return [player, call(seat)];
  });
  document.body.classList.toggle("crowd", table.players.length > 6);
  setButtons($("players"), buttons);
}

/** @param {string} text @param {string} word @returns {ButtonSpec} */
function verdict(text, word) {
  const { caller, claimant, bet } = chosen;
  const finding = { kind: "says", word };
  if (caller === undefined) return { ...move(text, table.can.judge, finding), className: word };
  const said = bet
    ? { kind: "believe", seat: caller, finding }
    : { kind: "call", seats: [caller], finding, claimant };
  const isAfterAGap = table.can.needs_claimant && !table.calls_only && !bet;
  const isWhole = bet || !table.can.needs_claimant || claimant !== undefined;
  const words = `${table.players[caller]} ${bet ? "believes" : "calls"} (${word})`;
  return {
    ...move(text, isWhole, isAfterAGap ? { kind: "later", play: said } : said, words),
    className: word,
  };
}

function showMore() {
  openMenu(send, table.can.more, [
    opener("Log", true, () => showLog(send, table)),
    opener("Scores", true, () => showScores(send)),
    opener("Fines", true, () => showFines(send, table)),
    opener("Next game", true, () => setUpNextGame(send)),
    opener("Rules", true, () => showRules(table)),
    !table.virtual && !table.ending && opener("Count all", true, () => countAll(send, table)),
  ]);
}

function drawActions() {
  const { can, virtual, calls_only: callsOnly } = table;
  /** @param {string} control */
  const has = (control) => table.controls.includes(control);
  const isForce = table.challenge === "force";
  const bet = can.needs_verdict
    ? { action: choose({ caller: can.bettor ?? 0, bet: true }) }
    : move("", true, { kind: "believe", seat: can.bettor }, "Believes");
  $("verdicts").hidden = virtual;
  setButtons($("verdicts"), [
    verdict(isForce ? "None shown" : "Lie", "lie"),
    verdict(isForce ? "Showed one" : "Honest", "honest"),
  ]);
  setButtons($("actions"), [
    !callsOnly && !virtual && has("passes") && move("Pass", can.passes, { kind: "pass" }),
    !callsOnly && !virtual && has("draws") && move("Draws", can.draws, { kind: "draw" }),
    !callsOnly &&
      has("bet") && {
        ...(can.bettor !== null && bet),
        text: "Believes",
        pressed: Boolean(chosen.bet),
      },
    !callsOnly && move("It stands", can.stands, { kind: "stands" }),
    !virtual &&
      has("discards") && {
        ...opener("Set…", can.sets.items.length, () => openMenu(send, can.sets)),
        label: "Discard a set",
      },
    callsOnly && opener("Winner…", !table.ending, () => openMenu(send, can.winner)),
    opener("More…", true, showMore),
  ]);
  const parts = [make("b", "Undo"), make("span", can.undo || "Nothing to take back")];
  setButton($("undo"), {
    ...press("undo", "Undo", can.undo),
    parts,
    label: `Undo: ${can.undo || "nothing"}`,
  });
  const next = [
    opener("Cards left…", can.final, () => askCardsLeft(send, table)),
    opener("Next game…", true, () => setUpNextGame(send)),
    { ...press("again", "Rematch", true), className: "main", settle: 1500 },
  ];
  setButtons($("next"), table.ending ? next : []);
}

/** @param {string} line @param {string} text @param {unknown} isOffered @returns {ButtonSpec} */
function press(line, text, isOffered) {
  const action = async () => {
    const { lines = [] } = await send({ kind: "press", line }, { words: text });
    if (line === "undo" && lines.length) say(lines[0]);
  };
  return { text, moves: true, action: Boolean(isOffered) && !link.moves.length && action };
}

function draw() {
  const [kind, asked, buttons] = grid();
  drawPlayers();
  drawNews(table, "", link.moves.map((tap) => tap.words).join(", then "));
  $("asked").textContent = isStalled ? "Waiting for the laptop…" : asked;
  $("grid").className = kind;
  setButtons($("grid"), isStalled ? buttons.map((each) => ({ ...each, action: null })) : buttons);
  drawActions();
  drawEnding(table);
}

/** While a claim is on its way, the next player's turn is shown. Anything else must arrive first. @param {PadView} view */
function lookAhead(view) {
  const said = /** @type {Said | undefined} */ (last(link.moves)?.body.said);
  const ahead =
    link.moves.length === 1 && said?.kind === "claim" ? view.after[String(said.rank)] : undefined;
  const { claims, needs_claimant, needs_verdict, undo, sets, winner, more } = view.can;
  const can = {
    claims,
    needs_claimant,
    needs_verdict,
    undo,
    sets,
    winner,
    more,
    turns: [],
    callers: [],
    bettor: null,
  };
  isStalled = link.moves.length > 0 && !ahead;
  if (!ahead) return isStalled ? { ...view, can } : view;
  /** @type {Claims} */
  const next = ahead.ranks.map((rank) => [rank, ahead.counts]);
  const state = { ...view.state, phase: "play", turn: view.players[ahead.turn] };
  return {
    ...view,
    state,
    can: { ...can, claims: next, callers: ahead.callers, needs_claimant: false },
  };
}

/** @param {PadView} view @param {PadView} before @param {boolean} isOwnDoing */
function update(view, before, isOwnDoing) {
  const isSameClaim = before.claim_moment === view.claim_moment && !view.calls_only;
  if (before.moment !== view.moment && !isOwnDoing) {
    chosen = isSameClaim ? chosen : {};
    closeStaleSheet();
  }
  if (before.game !== view.game) closeSheet();
  table = lookAhead(view);
  draw();
}

$("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ ($("line"));
  const line = field.value.trim();
  if (!line) return;
  field.value = "";
  field.blur();
  if (!(await sendLine(send, line))) field.value ||= line;
});
