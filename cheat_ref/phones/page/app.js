// One seat at the table. The server says what may be done; this only draws it and sends taps.

const $ = (id) => document.getElementById(id);
const SUITS = { C: ["♣", "club"], D: ["♦", "diamond"], H: ["♥", "heart"], S: ["♠", "spade"] };
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JOKER: "joker" };
const SILENCE_MS = 12000; // the server speaks at least every five seconds
const SETTLE_MS = 350; // a finger already on its way down was aimed at the table before

let table = null;
let draft = {}; // the claim being put together
let sending = null; // the moment against which a tap is on its way
let waitUntil = 0;
let changedAt = -Infinity;
let stream = null;
let heardAt = 0;

const rankName = (rank) => NAMES[rank] ?? SUITS[rank]?.[1] ?? rank;
const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");
const claimWords = (count, rank) => `${NUMBERS[count] ?? count} ${rankName(rank)}${count === 1 ? "" : "s"}`;
const ordinal = (n) => n + (["st", "nd", "rd"][n - 1] ?? "th");
const parts = (card) => card.match(/^(JOKER|10|.)(.?)$/).slice(1);
const face = (card) => parts(card)[0] + (SUITS[parts(card)[1]]?.[0] ?? "");
const secondsLeft = () => Math.max(0, (waitUntil - performance.now()) / 1000);

function make(tag, text = "", attributes = {}) {
  const element = document.createElement(tag);
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function button(text, action, attributes) {
  const element = make("button", text, attributes);
  element.onclick = action;
  return element;
}

function say(text) {
  $("message").textContent = text;
  $("message").hidden = !text;
}

async function send(kind, fields = {}) {
  const { moment } = table;
  if (sending === moment) return;
  sending = moment;
  say("");
  try {
    const response = await fetch("/play", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ kind, moment, ...fields }),
      signal: AbortSignal.timeout?.(SILENCE_MS),
    });
    const answer = await response.json();
    if (!answer.ok) say(answer.message);
  } catch {
    say("The laptop didn't answer. Check the table before you try again.");
  }
  if (sending === moment) sending = null;
}

function drawPlayers() {
  const { turn, places } = table.state;
  $("players").classList.toggle("crowd", table.players.length > 4);
  $("players").replaceChildren(...table.players.map((name, seat) => {
    const remark = Object.hasOwn(places, name) ? ordinal(places[name])
      : table.left.includes(name) ? "left"
      : table.away.includes(name) ? "away"
      : table.passed.includes(name) ? "passed"
      : table.nearly_out.includes(name) ? "last cards!" : "";
    const item = make("li", (name === turn ? "▶ " : "") + name, { class: name === turn ? "turn" : "" });
    item.append(make("b", table.counts[seat]), make("small", remark));
    return item;
  }));
}

function headline() {
  const { phase, claim, turn, places } = table.state;
  if (phase === "over") {
    const winners = table.players.filter((name) => places[name] === 1);
    return winners.length ? `${new Intl.ListFormat("en-GB").format(winners)} won!`
      : table.abandoned ? "The game was abandoned." : "The game is over.";
  }
  const next = turn === table.you ? "Your turn." : turn ? `${turn} to play.` : "Anyone may start.";
  if (!claim) return next;
  const said = table.headline;
  if (phase === "verdict") return `${said} ${table.challenger} turns it up…`;
  return `${said} ${phase === "last-call" ? "Last call: no cards left!" : next}`;
}

function drawMiddle() {
  const { discards, allowed, burned, unsure } = table.state;
  $("pile").textContent = table.counts.at(-1);
  $("pile").classList.toggle("empty", table.counts.at(-1) === "0");
  $("headline").textContent = headline();
  $("facts").textContent = [
    allowed.length && `Next: ${table.next}`,
    discards.length && `Discarded: ${discards.map((set) => set.rank).join(" ")}`,
    burned && `Burned: ${unsure.burned ? "?" : burned}`,
    table.peeked.length && `You peeked: ${table.peeked.map(face).join(" ")}`,
  ].filter(Boolean).join(" · ");
  const inHeadline = headline().startsWith(table.recent.at(-1));
  const untold = inHeadline ? table.recent.slice(0, -1) : table.recent;
  $("recent").classList.toggle("news", !inHeadline);
  $("recent").replaceChildren(...untold.map((text) => make("li", text)).reverse());
}

function drawHand() {
  $("hand").classList.toggle("full", table.cards.length > 14);
  $("hand").replaceChildren(...table.cards.map((card, position) => {
    const [rank, suit] = parts(card);
    const element = button(rank === "JOKER" ? "★\nJok" : `${rank}\n${SUITS[suit]?.[0] ?? ""}`, () => {
      if (!draft.picked.delete(position)) draft.picked.add(position);
      element.setAttribute("aria-pressed", draft.picked.has(position));
      drawControls();
    }, {
      class: suit === "D" || suit === "H" ? "card red" : "card",
      "aria-label": rankName(rank) + (suit ? ` of ${SUITS[suit][1]}s` : ""),
      "aria-pressed": draft.picked.has(position),
      "data-card": card,
    });
    return element;
  }));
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

function stepCount(control, claim, to) {
  control.hidden = table.virtual && !table.can.miscount;
  control.disabled = !to || (table.virtual && !claim.cards.length);
  control.onclick = () => {
    draft.count = to;
    draft.extra += to - claim.count;
    drawControls();
  };
}

function drawClaim() {
  $("claim").hidden = !table.can.claim;
  if (!table.can.claim) return;
  const [claim, counts] = currentClaim();
  const empty = table.virtual && !claim.cards.length;
  const badCount = !counts.includes(claim.count);
  const loses = table.can.losing_leads.includes(claim.rank);
  $("ranks").replaceChildren(...table.can.claims.map(([rank]) =>
    button(SUITS[rank]?.[0] ?? (rank === "JOKER" ? "★" : rank), () => {
      draft.rank = rank;
      drawControls();
    }, { "aria-pressed": rank === claim.rank, title: `${rankName(rank)}s` })));
  stepCount($("fewer"), claim, counts.filter((count) => count < claim.count).at(-1));
  stepCount($("more"), claim, counts.find((count) => count > claim.count));
  const verb = table.state.turn && table.state.turn !== table.you ? "Steal the lead:" : "Play";
  $("play").textContent = secondsLeft() ? "Wait for calls…"
    : empty ? `Tap from your ${table.cards.length} cards`
    : claim.count > counts.at(-1) ? `At most ${counts.at(-1)} cards`
    : claim.count < counts[0] ? `At least ${counts[0]} cards`
    : badCount ? `Not ${claim.count} cards`
    : loses && draft.warned ? "Play it, and lose"
    : `${verb} ${claimWords(claim.count, claim.rank)}`;
  $("play").disabled = empty || badCount || secondsLeft() > 0;
  $("play").onclick = () => {
    if (!loses || (draft.warned && performance.now() - draft.warned > SETTLE_MS)) return send("claim", claim);
    draft.warned = performance.now();
    say(`You hold a set of ${rankName(claim.rank)}s: leading them loses the game. Discard them first.`);
    drawControls();
  };
}

function discardButtons() {
  const { discards } = table.can;
  const few = table.virtual && discards.length < 3;
  if (!few && discards.length && !draft.discarding) {
    return [button("Discard a set…", () => { draft.discarding = true; drawControls(); })];
  }
  return discards.map((rank) =>
    button(few ? `Discard ${rankName(rank)}s` : `${rank}s`, () => send("discard", { rank })));
}

function flipButtons() {
  const { flip } = table.can;
  if (flip === "one-random") return [button("Turn one up", () => send("flips", { position: 1 }), { class: "main" })];
  return Array.from({ length: flip ? table.state.claim.count : 0 }, (_, n) =>
    button(n + 1, () => send("flips", { position: n + 1 }), { class: "back", "aria-label": `Turn up card ${n + 1}` }));
}

function drawControls() {
  const { can } = table;
  const waiting = secondsLeft() > 0 ? { disabled: "" } : {};
  drawClaim();
  $("others").replaceChildren(...[
    can.passes && button("Pass", () => send("pass"), waiting),
    can.believe && button(can.bet ? "I believe (bet)" : "I believe it", () => send("believe"), can.bet ? waiting : {}),
    can.peek && button("Peek", () => send("peek")),
    can.objection && button("Not your lead!", () => send("objection")),
    can.stands && button("No calls: it stands", () => send("stands"), waiting),
    can.judge && button("It was a lie", () => send("says", { word: "lie" })),
    can.judge && button("It was honest", () => send("says", { word: "honest" })),
    ...discardButtons(),
    ...flipButtons(),
  ].filter(Boolean));
  // Always in the same place, so that no other button slides under a waiting thumb.
  $("call").hidden = table.state.phase === "over";
  $("call").disabled = !can.call;
  $("call").textContent = table.call_word;
}

function drawRules() {
  const [title, sections] = table.rules;
  $("rules-text").replaceChildren(make("h1", title), ...sections.flatMap(([heading, rules]) => {
    const list = make("ul");
    list.append(...rules.map(([, words]) => make("li", words)));
    return [make("h2", heading), list];
  }));
}

function countDown() {
  const left = secondsLeft();
  $("pause").hidden = !left;
  $("pause").value = left / (table.pause || 1);
  if (left) setTimeout(countDown, 50);
  else drawControls();
}

function update(latest) {
  const before = table;
  table = latest;
  const moved = before?.moment !== table.moment;
  if (moved && before?.can.call && table.can.call) changedAt = performance.now();
  if (before?.cards.join() !== table.cards.join() || (moved && !table.virtual)) {
    draft = { picked: new Set(), extra: 0 };
  }
  if (moved && !sending) say("");
  if (moved && table.state.turn === table.you && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  const counting = secondsLeft() > 0;
  waitUntil = performance.now() + table.wait * 1000;
  $("you").textContent = `${table.you} · game ${table.game}`;
  drawPlayers();
  drawMiddle();
  drawHand();
  drawControls();
  if (!counting) countDown();
}

function connect() {
  stream?.close();
  heardAt = Date.now();
  stream = new EventSource("/events");
  const heard = () => { heardAt = Date.now(); $("offline").hidden = true; };
  stream.onmessage = (event) => { heard(); update(JSON.parse(event.data)); };
  stream.addEventListener("alive", heard);
  stream.addEventListener("unseated", () => location.reload());
  stream.onerror = () => {
    $("offline").hidden = false;
    if (stream.readyState === EventSource.CLOSED) {
      fetch("/").then((home) => home.status === 403 && location.reload(), () => {});
    }
  };
}

$("call").onclick = () => {
  if (performance.now() - changedAt > SETTLE_MS) send("call");
  else say("That is a new claim. Tap again to call it.");
};
$("show-rules").onclick = () => { drawRules(); $("rules").showModal(); };
document.addEventListener("visibilitychange", () => document.hidden || connect());
setInterval(() => {
  if (!document.hidden && Date.now() - heardAt > SILENCE_MS) connect();
}, 1000);
connect();
