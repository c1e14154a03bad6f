// One seat at the table. The server says what may be done; this only draws it and sends taps.

import { drawn, setButton, setButtons } from "./buttons.js";
import { $, fit, last, make, nameOf, say } from "./dom.js";
import { Link } from "./link.js";
import { drawNews } from "./news.js";
import { closeSheet, closeStaleSheet, drawEnding, openSheet, showRules } from "./sheets.js";
import { claimWords, rankName, rankSign, SUITS } from "./words.js";

/** @typedef {{count: number, rank: string, cards?: string[]}} Claim */

/** @type {SeatView} */
let table;
/** The claim being put together. @type {{picked: Set<number>, extra: number, rank?: string, count?: number, warned?: boolean}} */
let draft = { picked: new Set(), extra: 0 };
let waitUntil = 0;
let waitTimer = 0;

/** @type {Link<SeatView>} */
const link = new Link("seat", update);
const secondsLeft = () => Math.max(0, (waitUntil - performance.now()) / 1000);
const isFree = () => !link.moves.length;

/** Its rank and suit. @param {string} card */
const parts = (card) => (card.match(/^(JOKER|10|.)(.?)$/) ?? []).slice(1);

/** @param {string} text @param {unknown} isOffered @param {Said} body @returns {ButtonSpec} */
function move(text, isOffered, body, words = text) {
  const action = () => {
    closeStaleSheet();
    link.send(body, { words });
  };
  return { text, moves: true, action: Boolean(isOffered) && isFree() && action };
}

function drawPlayers() {
  const tiles = table.players.map((name, seat) => {
    const isOnTurn = name === table.state.turn && !table.calls_only;
    const figures = make("p", [make("b", table.counts[seat]), make("small", table.remarks[seat])]);
    return make("li", [nameOf(table, seat), figures], isOnTurn ? "turn" : "");
  });
  $("players").classList.toggle("crowd", tiles.length > 4);
  $("players").replaceChildren(...tiles);
  tiles.forEach(fit);
}

function awaited() {
  const { phase, turn } = table.state;
  const faces = table.peeked.map((card) => parts(card).map(rankSign).join(""));
  const peeked = faces.length ? ` You peeked: ${faces.join(" ")}` : "";
  if (phase === "over") return "";
  if (table.challenge === "force") return "Can the claimant show one?";
  if (table.challenge === "last claim") return "Turn those last cards up…";
  if (phase === "verdict") return `${table.challenger} turns it up…`;
  if (table.calls_only) return "Only calls are kept.";
  const open =
    table.headline && table.headline !== last(table.recent)?.text ? `${table.headline} ` : "";
  if (phase === "last-call") return `${open}Last call: no cards left!${peeked}`;
  const whose = turn ? `${turn} to play` : "Anyone may start";
  return `${open}${turn === table.you ? "Your turn" : whose}: ${table.next}.${peeked}`;
}

function drawHand() {
  const cards = table.cards.map((card, position) => {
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
  });
  $("hand").classList.toggle("full", cards.length > 14);
  setButtons($("hand"), cards);
  showMoreCards();
}

function showMoreCards() {
  const hand = $("hand");
  $("more-cards").hidden = hand.scrollHeight - hand.scrollTop - hand.clientHeight < 12;
}

/** Until a rank is tapped, the claim follows the cards: the honest one, where there is one. @returns {[Claim, number[]]} */
function currentClaim() {
  const offered = new Map(table.can.claims);
  const cards = [...draft.picked].map((position) => table.cards[position]);
  /** @param {string} rank */
  const matching = (rank) => cards.filter((card) => parts(card).includes(rank)).length;
  const likeliest = [...offered.keys()].sort((one, other) => matching(other) - matching(one))[0];
  const rank = draft.rank && offered.has(draft.rank) ? draft.rank : likeliest;
  const counts = offered.get(rank) ?? [];
  if (table.virtual)
    return [{ count: Math.max(1, cards.length + draft.extra), rank, cards }, counts];
  return [{ count: counts.find((count) => count === draft.count) ?? counts[0], rank }, counts];
}

/** @param {Claim} claim @param {number[]} counts @returns {ButtonSpec} */
function playButton(claim, counts) {
  if (!table.can.claim) return { text: table.ending ? "The game is over" : "Not your turn" };
  if (secondsLeft()) return { text: table.state.claim ? "Wait for calls…" : "Wait for discards…" };
  if (claim.cards?.length === 0)
    return { text: table.cards[1] ? `Tap from your ${table.cards.length} cards` : "Tap your card" };
  if (claim.count > last(counts)) return { text: `At most ${last(counts)} cards` };
  if (claim.count < counts[0]) return { text: `At least ${counts[0]} cards` };
  if (!counts.includes(claim.count)) return { text: `Not ${claim.count} cards` };
  const verb = table.state.turn && table.state.turn !== table.you ? "Steal the lead:" : "Play";
  const words = `${verb} ${claimWords(claim.count, claim.rank)}`;
  const loses = table.can.losing_leads.includes(claim.rank);
  if (!loses || draft.warned)
    return move(loses ? "Play it, and lose" : words, true, { kind: "claim", ...claim }, words);
  const warn = () => {
    draft.warned = true;
    say(
      `You hold a set of ${rankName(claim.rank)}s: leading them loses the game. Discard them first.`,
    );
    drawClaim();
  };
  return { text: words, action: warn };
}

function drawClaim() {
  const [claim, counts] = currentClaim();
  const offered = new Map(table.can.claims);
  /** @param {object} change */
  const choose = (change) => () => {
    Object.assign(draft, change);
    drawClaim();
  };
  const ranks = table.ranks.map((rank) => ({
    text: rankSign(rank),
    pressed: rank === claim.rank,
    action: offered.has(rank) && choose({ rank }),
  }));
  setButtons($("ranks"), ranks);
  const steps = {
    fewer: last(counts.filter((n) => n < claim.count)),
    more: counts.find((n) => n > claim.count),
  };
  for (const [id, count = 0] of Object.entries(steps)) {
    const mayStep =
      count > 0 && (!table.virtual || Boolean(table.can.miscount && claim.cards?.length));
    const action = mayStep && choose({ count, extra: draft.extra + count - claim.count });
    $(id).hidden = table.virtual && !table.controls.includes("miscount");
    setButton($(id), {
      text: id === "more" ? "+" : "−",
      label: `Claim ${id} cards`,
      className: "step",
      action,
    });
  }
  const meaning = `play ${Boolean(table.can.claim && !secondsLeft())}`;
  setButton($("play"), { ...playButton(claim, counts), meaning, className: "main", moves: true });
}

function chooseSet() {
  const buttons = table.can.discards.map((rank) =>
    move(`${rankName(rank)}s`, true, { kind: "discard", rank }, `Discard the ${rankName(rank)}s`),
  );
  openSheet("Which set do you discard?", { buttons, isOfTheMoment: true });
}

function chooseClaimant() {
  const buttons = table.can.accusable.map((claimant) =>
    move(table.players[claimant], true, { kind: "call", claimant }, table.call_word),
  );
  openSheet("Whose claim?", { buttons, isOfTheMoment: true, className: "whole wide" });
}

function chooseCard() {
  const buttons = Array.from({ length: table.state.claim?.count ?? 0 }, (_, at) => {
    const label = `Turn up card ${at + 1}`;
    return {
      ...move("?", true, { kind: "flips", position: at + 1 }, label),
      label,
      className: "back",
    };
  });
  openSheet("Tap a card to turn it up", { buttons, mustChoose: true, isOfTheMoment: true });
}

function lookBack() {
  const lines = table.recent.map(({ number, text }) => make("p", `${number}. ${text}`)).reverse();
  const advice = make(
    "p",
    "Undo takes back only your own moves. For any other, use the pad or the laptop.",
    "soft",
  );
  openSheet("What has happened", { text: [...lines, advice], className: "whole" });
}

// Each has its place for the whole game, whether or not it can be used just now.
function drawControls() {
  const { can, virtual, calls_only: callsOnly, hint } = table;
  const [isForce, isOpen] = [table.challenge === "force", !secondsLeft()];
  /** @param {string} control */
  const has = (control) =>
    table.controls.includes(control) && (control === "discards" || !callsOnly);
  drawClaim();
  setButtons($("others"), [
    !virtual &&
      move(isForce ? "None shown" : "It was a lie", can.judge, { kind: "says", word: "lie" }),
    !virtual &&
      move(isForce ? "Showed one" : "It was honest", can.judge, { kind: "says", word: "honest" }),
    has("passes") && move("Pass", can.passes && isOpen, { kind: "pass" }),
    has("draws") && move("Draw", can.draws && isOpen, { kind: "draw" }),
    has("force") && move("Force", can.force, { kind: "call", force: true }),
    has("bet") && move("I believe", can.bet && isOpen, { kind: "believe" }),
    has("peek") && move("Peek", can.peek, { kind: "peek" }),
    has("objection") && move("Not your lead!", can.objection, { kind: "objection" }),
    has("discards") && {
      text: "Discard a set…",
      opens: true,
      action: can.discards.length > 0 && isFree() && chooseSet,
    },
    hint !== null && {
      text: "Hint",
      opens: true,
      action: () => openSheet("A hint", { text: [make("p", hint)] }),
    },
    callsOnly
      ? move("I'm out!", can.wins, { kind: "wins" })
      : move("It stands", can.stands && isOpen, { kind: "stands" }),
  ]);
  const accuse = {
    text: table.call_word,
    opens: true,
    action: can.accusable.length > 0 && isFree() && chooseClaimant,
  };
  const call = callsOnly ? accuse : move(table.call_word, can.call, { kind: "call" });
  setButton($("call"), { ...call, meaning: table.claim_moment, className: "keeps-aim" });
  setButton($("undo"), { ...move("Undo", can.undo, { kind: "undo" }), label: "Undo my last move" });
  setButton($("look-back"), { text: "Log", opens: true, action: lookBack });
  setButton($("show-rules"), { text: "Rules", opens: true, action: () => showRules(table) });
}

/** @param {number} seconds */
function countDown(seconds) {
  clearTimeout(waitTimer);
  const left = secondsLeft();
  Object.assign($("pause"), { hidden: !left, value: left / (seconds || 1) });
  if (left) waitTimer = setTimeout(() => countDown(seconds), 50);
  else drawControls();
  if (!left) drawn();
}

/** @param {SeatView} view @param {SeatView} before */
function update(view, before) {
  const isNew = view !== table;
  table = view;
  if (before.cards.join() !== view.cards.join()) draft = { picked: new Set(), extra: 0 };
  else if (before.claim_moment !== view.claim_moment) draft = { picked: draft.picked, extra: 0 };
  if (before.moment !== view.moment) {
    if (before.can.flip) closeSheet();
    if (view.calls_only || before.can.discards.join() !== view.can.discards.join())
      closeStaleSheet();
    if (view.state.turn === view.you && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(60);
  }
  if (isNew) waitUntil = performance.now() + view.wait * 1000;
  $("you").textContent = `${view.you} · game ${view.game}`;
  document.body.classList.toggle("virtual", view.virtual);
  document.body.classList.toggle("calls-only", view.calls_only);
  drawControls();
  drawPlayers();
  drawNews(view, awaited(), link.moves[0]?.words ?? "");
  $("recent").replaceChildren(
    ...view.recent
      .map(({ text }) => make("li", text))
      .reverse()
      .slice(view.correction ? 0 : 1),
  );
  drawEnding(view);
  drawHand();
  if (view.can.flip && isFree()) chooseCard();
  if (isNew) countDown(view.wait);
}

$("hand").addEventListener("scroll", showMoreCards);
addEventListener("resize", () => link.redraw());
