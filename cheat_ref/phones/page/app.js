// One seat at the table. The server says what may be done; this only draws it and sends taps.

import { SUITS, claimWords, closeSheet, drawEnding, drawNews, last, openSheet, rankName, rankSign, showRules } from "./board.js";
import { connect, say } from "./link.js";
import { $, fill, make, setButton, setButtons } from "./taps.js";

let table = null;
let draft = { picked: new Set(), extra: 0 }; // the claim being put together
let waitUntil = 0;

const parts = (card) => card.match(/^(JOKER|10|.)(.?)$/).slice(1);
const face = (card) => parts(card).map(rankSign).join("");
const secondsLeft = () => Math.max(0, (waitUntil - performance.now()) / 1000);
const has = (control) => table.controls.includes(control);
const post = connect("", update);
const send = (kind, fields) => post({ kind, ...fields });
const move = (text, isOffered, kind, fields, className) =>
  ({ text, moves: true, className: className || "", action: isOffered && (() => send(kind, fields)) });

function drawPlayers() {
  $("players").classList.toggle("crowd", table.players.length > 4);
  fill($("players"), table.players.map((name, seat) => {
    const isOnTurn = name === table.state.turn;
    const item = make("li", "", isOnTurn ? "turn" : "");
    fill(item, [make("span", (isOnTurn ? "▶ " : "") + name), make("b", table.counts[seat]), make("small", table.remarks[seat])]);
    return item;
  }));
}

function awaited() {
  const { phase, turn } = table.state;
  const peeked = table.peeked.length ? ` You peeked: ${table.peeked.map(face).join(" ")}` : "";
  if (phase === "over") return "";
  if (table.challenge === "force") return "Can the claimant show one?";
  if (table.challenge === "last claim") return "Turn those last cards up…";
  if (phase === "verdict") return `${table.challenger} turns it up…`;
  const open = table.headline && table.headline !== last(table.recent) ? `${table.headline} ` : "";
  if (phase === "last-call") return `${open}Last call: no cards left!${peeked}`;
  return `${open}${turn === table.you ? "Your turn" : turn ? `${turn} to play` : "Anyone may start"}: ${table.next}.${peeked}`;
}

function drawHand() {
  const hand = $("hand");
  hand.className = table.cards.length > 24 ? "packed" : table.cards.length > 14 ? "full" : "";
  setButtons(hand, table.cards.map((card, position) => {
    const [rank, suit] = parts(card);
    return {
      text: rank === "JOKER" ? "★\nJok" : `${rank}\n${rankSign(suit)}`,
      label: rankName(rank) + (suit ? ` of ${SUITS[suit][1]}s` : ""),
      className: suit === "D" || suit === "H" ? "card red" : "card",
      pressed: draft.picked.has(position),
      card,
      action: () => {
        if (!draft.picked.delete(position)) draft.picked.add(position);
        drawHand();
        drawClaim();
      },
    };
  }));
  showMoreCards();
}

function showMoreCards() {
  const hand = $("hand");
  $("more-cards").hidden = hand.scrollHeight - hand.scrollTop - hand.clientHeight < 12;
}

// Until a rank is tapped, the claim follows the cards: the honest one, where there is one.
function currentClaim() {
  const offered = new Map(table.can.claims);
  const allowed = [...offered.keys()];
  const cards = [...draft.picked].map((position) => table.cards[position]);
  const matching = (rank) => cards.filter((card) => parts(card).includes(rank)).length;
  const likeliest = allowed.reduce((best, rank) => (matching(rank) > matching(best) ? rank : best));
  const rank = allowed.includes(draft.rank) ? draft.rank : likeliest;
  const counts = offered.get(rank);
  const count = table.virtual ? Math.max(1, cards.length + draft.extra)
    : counts.includes(draft.count) ? draft.count : counts[0];
  return [{ count, rank, ...(table.virtual && { cards }) }, counts];
}

function play(claim) {
  if (!table.can.losing_leads.includes(claim.rank) || draft.warned) return send("claim", claim);
  draft.warned = true;
  say(`You hold a set of ${rankName(claim.rank)}s: leading them loses the game. Discard them first.`);
  return drawClaim();
}

function playButton(claim, counts) {
  if (secondsLeft()) return { text: table.state.claim ? "Wait for calls…" : "Wait for discards…" };
  if (table.virtual && !claim.cards.length) return { text: `Tap from your ${table.cards.length} cards` };
  if (claim.count > last(counts)) return { text: `At most ${last(counts)} cards` };
  if (claim.count < counts[0]) return { text: `At least ${counts[0]} cards` };
  if (!counts.includes(claim.count)) return { text: `Not ${claim.count} cards` };
  const verb = table.state.turn && table.state.turn !== table.you ? "Steal the lead:" : "Play";
  const loses = draft.warned && table.can.losing_leads.includes(claim.rank);
  return { text: loses ? "Play it, and lose" : `${verb} ${claimWords(claim.count, claim.rank)}`, action: () => play(claim) };
}

function drawClaim() {
  const [claim, counts] = table.can.claim ? currentClaim() : [{}, []];
  const offered = new Map(table.can.claims);
  const choose = (change) => () => {
    Object.assign(draft, change);
    drawClaim();
  };
  setButtons($("ranks"), table.ranks.map((rank) =>
    ({ text: rankSign(rank), pressed: rank === claim.rank, action: offered.has(rank) && choose({ rank }) })));
  const steps = [["fewer", "−", last(counts.filter((n) => n < claim.count))], ["more", "+", counts.find((n) => n > claim.count)]];
  for (const [id, text, count] of steps) {
    const mayStep = count && (!table.virtual || (table.can.miscount && claim.cards.length));
    $(id).hidden = table.virtual && !has("miscount");
    setButton($(id), { text, label: `Claim ${id} cards`, action: mayStep && choose({ count, extra: draft.extra + count - claim.count }) });
  }
  const spec = table.can.claim ? playButton(claim, counts) : { text: table.ending ? "The game is over" : "Not your turn" };
  setButton($("play"), { ...spec, meaning: `play ${Boolean(table.can.claim && !secondsLeft())}`, moves: true });
}

function chooseSet() {
  const buttons = table.can.discards.map((rank) => ({
    text: `${rankName(rank)}s`,
    moves: true,
    action: () => { closeSheet(); send("discard", { rank }); },
  }));
  openSheet("Which set do you discard?", { buttons });
}

function chooseCard() {
  const buttons = Array.from({ length: table.state.claim.count }, (_, n) =>
    ({ ...move("?", true, "flips", { position: n + 1 }, "back"), label: `Turn up card ${n + 1}` }));
  openSheet("Tap a card to turn it up", { buttons, mustChoose: true });
}

// Each has its place for the whole game, whether or not it can be used just now.
function drawControls() {
  const { can } = table;
  const isFree = !secondsLeft();
  drawClaim();
  setButtons($("others"), [
    !table.virtual && move(table.challenge === "force" ? "None shown" : "It was a lie", can.judge, "says", { word: "lie" }),
    !table.virtual && move(table.challenge === "force" ? "Showed one" : "It was honest", can.judge, "says", { word: "honest" }),
    has("passes") && move("Pass", can.passes && isFree, "pass"),
    has("draws") && move("Draw", can.draws && isFree, "draw"),
    has("force") && move("Force", can.force, "call", { force: true }),
    has("bet") && move("I believe", can.bet && isFree, "believe"),
    has("peek") && move("Peek", can.peek, "peek"),
    has("objection") && move("Not your lead!", can.objection, "objection"),
    has("discards") && { text: "Discard a set…", className: "", opens: true, action: can.discards.length > 0 && chooseSet },
    table.hint && { text: "Hint", className: "", opens: true, action: () => openSheet("A hint", { text: [make("p", table.hint)] }) },
    move("It stands", can.stands && isFree, "stands"),
  ].filter(Boolean));
  setButton($("call"), { ...move(table.call_word, can.call, "call", {}, "keeps-aim"), meaning: table.claim_moment });
  setButton($("undo"), { ...move("Undo", can.undo, "undo", {}, "quiet"), label: "Undo my last move" });
  setButton($("show-rules"), { text: "Rules", opens: true, action: () => showRules(table) });
}

function countDown() {
  const left = secondsLeft();
  $("pause").hidden = !left;
  $("pause").value = left / (table.pause || 1);
  if (left) setTimeout(countDown, 50);
  else drawControls();
}

function update(latest, before) {
  table = latest;
  if (!before || before.cards.join() !== table.cards.join()) draft = { picked: new Set(), extra: 0 };
  else if (before.claim_moment !== table.claim_moment) draft = { picked: draft.picked, extra: 0 };
  if (before && before.moment !== table.moment) {
    if (before.can.flip || before.can.discards.join() !== table.can.discards.join()) closeSheet();
    if (table.state.turn === table.you && navigator.vibrate && (navigator.userActivation || {}).hasBeenActive) navigator.vibrate(60);
  }
  const isCounting = secondsLeft() > 0;
  waitUntil = performance.now() + table.wait * 1000;
  $("you").textContent = `${table.you} · game ${table.game}`;
  document.body.classList.toggle("virtual", table.virtual);
  drawNews(table, awaited());
  drawPlayers();
  fill($("recent"), table.recent.slice(0, table.correction ? undefined : -1).reverse().map((text) => make("li", text)));
  drawEnding(table.ending);
  drawHand();
  drawControls();
  if (table.can.flip) chooseCard();
  if (!isCounting) countDown();
}

$("hand").addEventListener("scroll", showMoreCards);
addEventListener("resize", showMoreCards);
