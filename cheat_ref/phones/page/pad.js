// The referee's pad: one phone for the whole table. It draws what the server offers, and no more.

import { claimWords, closeSheet, drawEnding, drawNews, openSheet, rankName, rankSign, showRules } from "./board.js";
import { connect, say } from "./link.js";
import { $, make, setButton, setButtons } from "./taps.js";

const ROWS = 3;
const COLUMNS = 4;

let table = null;
let chosen = {}; // the first tap of a move that takes two: a rank or count, a caller, a claimant

const send = connect("/pad", update);
const tell = (said) => send({ said }, said.kind === "claim");
const move = (text, isOffered, said, className) =>
  ({ text, moves: true, className: className || "", action: isOffered && (() => tell(said)) });
const choose = (change) => () => {
  chosen = { ...chosen, ...change };
  draw();
};

function claim(count, rank) {
  chosen = {};
  closeSheet();
  tell({ kind: "claim", seat: null, count, rank });
  draw();
}

function claimButton(count, rank) {
  const parts = [make("small", `${count}×`), make("b", rankSign(rank))];
  return { parts, label: claimWords(count, rank), className: "cell", moves: true, action: () => claim(count, rank) };
}

// One tap: a row for each rank. A single rank has the whole grid to itself.
function gridOfClaims(claims) {
  const size = claims.length === 1 ? ROWS * COLUMNS : COLUMNS;
  return claims.map(([rank, counts]) => {
    const cells = Array.from({ length: size }, (_, at) =>
      (counts[at] ? claimButton(counts[at], rank) : { text: "", label: "Nothing", className: "gap" }));
    const showAll = () => openSheet(`How many ${rankName(rank)}s?`, { buttons: counts.slice(size).map((n) => claimButton(n, rank)) });
    const more = { text: "+", label: `More ${rankName(rank)}s`, className: "plus", opens: true, action: counts.length > size && showAll };
    return claims.length === 1 ? cells : [...cells, more];
  }).reduce((all, row) => all.concat(row));
}

// Two taps, in either order: a count and a rank.
function countsAndRanks(claims) {
  const offered = new Map(claims);
  const counts = claims[0][1];
  const pick = (change) => {
    const { count, rank } = { ...chosen, ...change };
    const isWhole = count && rank;
    return { moves: Boolean(isWhole), action: isWhole ? () => claim(count, rank) : choose(change) };
  };
  const showAll = () => openSheet("How many?", { buttons: counts.slice(6).map((count) => {
    const { action } = pick({ count });
    return { text: String(count), moves: true, action: () => { closeSheet(); action(); } };
  }) });
  return [
    ...Array.from({ length: 6 }, (_, at) => (counts[at]
      ? { text: `${counts[at]}×`, label: claimWords(counts[at], "card"), className: "count", pressed: chosen.count === counts[at], ...pick({ count: counts[at] }) }
      : { text: "", label: "Nothing", className: "gap" })),
    { text: "+", label: "More cards", className: "count", pressed: chosen.count > counts[5], opens: true, action: counts.length > 6 && showAll },
    ...table.ranks.map((rank) =>
      ({ text: rankSign(rank), label: `${rankName(rank)}s`, className: "cell", pressed: chosen.rank === rank, ...(offered.has(rank) && pick({ rank })) })),
  ];
}

function claimants() {
  return table.players.map((name, seat) => ({
    text: name,
    label: `On ${name}`,
    className: "whom",
    pressed: chosen.claimant === seat,
    action: table.can.callers.includes(seat) && seat !== chosen.caller && choose({ claimant: seat }),
  }));
}

// The kind of grid, what to say above it, and its buttons.
function grid() {
  const { claims, needs_claimant: needsClaimant, flip, judge } = table.can;
  const { turn, phase } = table.state;
  if (table.challenge === "force") return ["none", `${table.challenger} forces. Is such a card shown?`, []];
  if (table.challenge === "last claim") return ["none", "Turn those last cards up. Was it a lie?", []];
  if (judge) return ["none", `${table.challenger} turns it up. Was it a lie?`, []];
  if (flip) return ["one", `${table.challenger} turns one card up.`, [move("Turn one up", true, { kind: "flips", position: 1 }, "cell")]];
  if (needsClaimant && (table.calls_only || chosen.caller !== undefined)) {
    return ["names", chosen.caller === undefined ? "Tap Call by the caller, then whose claim:" : "Whose claim was it?", claimants()];
  }
  const lastCall = phase === "last-call" ? "Last call! Tap Call, or It stands." : "";
  if (table.virtual) return ["none", lastCall || `${turn || "Anyone"} to play, from their own hand: ${table.next}.`, []];
  if (!claims.length) return ["none", lastCall || "Tap the player whose turn it is.", []];
  const asked = lastCall || (chosen.caller === undefined ? `${turn} claims:` : `${table.players[chosen.caller]} calls. Was it a lie?`);
  if (claims.length > ROWS + 1 || (claims.length > ROWS && table.ranks.length > COLUMNS)) return ["keys", asked, countsAndRanks(claims)];
  return [claims.length === 1 ? "single" : "rows", asked, gridOfClaims(claims)];
}

function call(seat) {
  if (!table.can.needs_verdict) return { moves: true, action: () => tell({ kind: "call", seats: [seat] }) };
  return { action: choose({ caller: seat, bet: false, claimant: chosen.claimant === seat ? undefined : chosen.claimant }) };
}

function drawPlayers() {
  const { players, can } = table;
  $("players").className = players.length > 6 ? "crowd" : "";
  setButtons($("players"), players.map((name, seat) => {
    const isOnTurn = name === table.state.turn && !table.calls_only;
    const isTight = players.length <= 6 && name.length + table.counts[seat].length > 8;
    const remark = table.remarks[seat];
    return [{
      ...move("", can.turns.includes(seat), { kind: "now", seat }, `player${isOnTurn ? " turn" : ""}${isTight ? " tight" : ""}`),
      parts: [make("span", name), make("b", table.counts[seat]), make("small", remark)],
      label: `${name}, ${table.counts[seat]} cards${remark && `, ${remark}`}. ${isOnTurn ? "On turn" : "Make it their turn"}`,
      meaning: name,
    }, {
      text: "Call",
      label: `${name} calls`,
      className: "caller",
      pressed: chosen.caller === seat && !chosen.bet,
      ...(can.callers.includes(seat) && call(seat)),
    }];
  }).reduce((all, pair) => all.concat(pair)));
}

function verdict(text, word) {
  const { caller, claimant, bet } = chosen;
  const finding = { kind: "says", word };
  if (table.can.judge) return move(text, true, finding, word);
  if (bet) return move(text, true, { kind: "believe", seat: caller, finding }, word);
  const said = { kind: "call", seats: [caller], finding, claimant };
  if (!table.can.needs_claimant) return move(text, caller !== undefined, said, word);
  return move(text, caller !== undefined && claimant !== undefined, table.calls_only ? said : { kind: "later", play: said }, word);
}

function numberField(label) {
  const field = make("label", label);
  field.appendChild(Object.assign(make("input"), { type: "number", min: 0, inputMode: "numeric" }));
  return field;
}

// `said` makes the statement from the numbers, with null for any that was left empty.
function askNumbers(heading, labels, said) {
  const fields = labels.map(numberField);
  const save = () => {
    const numbers = fields.map((field) => (field.lastChild.value === "" ? null : Number(field.lastChild.value)));
    if (numbers.every((number) => number === null)) return;
    closeSheet();
    tell(said(numbers));
  };
  openSheet(heading, { text: fields, buttons: [{ text: "Save", className: "main", moves: true, action: save }] });
}

function openMenu(menu, extras) {
  const buttons = menu.items.map((item) => {
    const act = () => {
      if (item.items.length) return openMenu(item);
      if (item.number) return askNumbers("How many cards?", [item.heading], ([n]) => ({ ...item.play, [item.number]: n }));
      closeSheet();
      return tell(item.play);
    };
    return { text: item.label, meaning: menu.heading + item.label, className: "", moves: true, action: act };
  });
  openSheet(menu.heading, { buttons: buttons.concat(extras || []) });
}

function drawActions() {
  const { can, controls } = table;
  const believes = can.needs_verdict ? { action: choose({ caller: can.bettor, bet: true }) } : move("", true, { kind: "believe", seat: can.bettor });
  const rules = { text: "Rules", className: "", opens: true, action: () => showRules(table) };
  const countAll = () => askNumbers("Cards in each hand", table.players, (hands) => ({ kind: "sync", hands }));
  const extras = table.virtual || table.ending ? [rules] : [{ text: "Count all", className: "", opens: true, action: countAll }, rules];
  const isForce = table.challenge === "force";
  $("verdicts").hidden = table.virtual;
  setButtons($("verdicts"), [verdict(isForce ? "None shown" : "Lie", "lie"), verdict(isForce ? "Showed one" : "Honest", "honest")]);
  setButtons($("actions"), [
    !table.calls_only && !table.virtual && controls.includes("passes") && move("Pass", can.passes, { kind: "pass" }),
    !table.calls_only && !table.virtual && controls.includes("draws") && move("Draws", can.draws, { kind: "draw" }),
    !table.calls_only && controls.includes("bet") && { ...(can.bettor !== null && believes), text: "Believes", className: "", pressed: Boolean(chosen.bet) },
    !table.calls_only && move("It stands", can.stands, { kind: "stands" }),
    !table.virtual && controls.includes("discards") && { text: "Set…", label: "Discard a set", className: "", opens: true, action: can.sets.items.length > 0 && (() => openMenu(can.sets)) },
    table.calls_only && { text: "Winner…", className: "", opens: true, action: !table.ending && (() => openMenu(can.winner)) },
    { text: "More…", className: "", opens: true, action: () => openMenu(can.more, extras) },
  ].filter(Boolean));
  const parts = [make("b", "Undo"), make("span", can.undo || "Nothing to take back")];
  setButton($("undo"), { ...move("", can.undo, { kind: "undo" }), parts, label: `Undo: ${can.undo || "nothing"}` });
}

function drawEnd() {
  const cardsLeft = () => askNumbers("Cards left", table.players, (hands) => ({ kind: "final", hands }));
  drawEnding(table.ending);
  setButtons($("next"), !table.ending ? [] : [
    { text: "Cards left…", opens: true, action: table.can.final && cardsLeft },
    { text: "Rematch", className: "main", moves: true, settle: 1500, action: () => send({ rematch: true }) },
  ]);
}

function draw() {
  const [kind, asked, buttons] = table.ending ? ["none", "", []] : grid();
  drawNews(table, "");
  drawPlayers();
  $("asked").textContent = asked;
  $("grid").className = kind;
  setButtons($("grid"), buttons);
  drawActions();
  drawEnd();
}

function update(latest, before) {
  table = latest;
  if (before && before.moment !== table.moment) {
    chosen = before.claim_moment === table.claim_moment && !table.calls_only ? chosen : {};
    if ($("sheet-buttons").children.length) closeSheet();
  }
  draw();
}

function showAnswer(line, { answer, suggestions = [] }) {
  const ask = (question) => async () => {
    const reply = await send({ line: `? ${question}` });
    if (reply.ok) showAnswer(question, reply);
  };
  const buttons = suggestions.map((question) => ({ text: `${question}?`, action: ask(question), opens: true }));
  if (answer.length) openSheet(line, { text: answer.map((text) => make("p", text)), buttons, className: "answer" });
}

$("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = $("line").value.trim();
  if (!line) return;
  $("line").value = "";
  const reply = await send({ line });
  if (reply.ok) showAnswer(line, reply);
  if (reply.ok) return $("line").blur();
  const [question, wayOn] = reply.way_on || [];
  $("line").value = wayOn || line;
  if (reply.message) say(`${reply.message} ${wayOn ? `${question} Send this line.` : reply.advice || ""}`);
});
