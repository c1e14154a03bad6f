// The line to the laptop: the table comes down it, and taps go up it.

import { $, drawn, holdMoves, setWaiting, whenIgnored } from "./taps.js";

const SILENCE_MS = 7500; // the server speaks at least every five seconds
const GIVE_UP_MS = 15000;
const NO_ANSWER = "The laptop didn't answer. Check the table before you try again.";

export function say(text, isBrief) {
  $("message").textContent = text;
  $("message").hidden = !text;
  clearTimeout(say.timer);
  if (text) say.timer = setTimeout(() => say(""), isBrief ? 1200 : 9000);
}

// `start` is where this page's routes start. `draw` gets each table, and the one before.
export function connect(start, draw) {
  let table = null;
  let stream = null;
  let heardAt = 0;
  let lostAt = Date.now();
  let sent = null; // the tap that is on its way
  let ownMoment = null;
  let leftMoment = null; // of the table that an answered tap has moved on from

  const showWaiting = () => setWaiting(Boolean(sent) || table.moment === leftMoment);

  function setOnline(isOnline) {
    if (isOnline) heardAt = Date.now();
    if (isOnline && lostAt && table) holdMoves();
    if (isOnline && $("message").textContent === NO_ANSWER) say("");
    lostAt = isOnline ? null : lostAt || Date.now();
    $("offline").hidden = isOnline;
    $("controls").disabled = !isOnline;
    $("offline").textContent = !isOnline && Date.now() - lostAt > GIVE_UP_MS
      ? "Can't reach the laptop. Either play has ended, or it is asleep or off this network."
      : "Not connected. Trying the laptop…";
  }

  function open() {
    if (stream) stream.close();
    heardAt = Date.now();
    stream = new EventSource(`${start}/events`);
    stream.onmessage = (event) => {
      const before = table;
      setOnline(true);
      table = JSON.parse(event.data);
      const hasMoved = before && before.moment !== table.moment;
      if (hasMoved && !sent) say("");
      draw(table, before);
      if (hasMoved && !sent && table.moment !== ownMoment) holdMoves(document.querySelector(".keeps-aim"));
      if (hasMoved) leftMoment = null;
      showWaiting();
      drawn();
    };
    stream.addEventListener("alive", () => setOnline(true));
    stream.addEventListener("unseated", () => location.reload());
    stream.onerror = () => {
      setOnline(false);
      if (stream.readyState === EventSource.CLOSED) {
        fetch(start || "/").then((home) => (home.status === 403 || home.redirected) && location.reload(), () => {});
      }
    };
  }

  async function post(body) {
    const waited = new Promise((_, fail) => setTimeout(fail, SILENCE_MS));
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    try {
      return await (await Promise.race([fetch(`${start}/play`, request), waited])).json();
    } catch (error) {
      setOnline(false);
      heardAt = 0;
      return { ok: false, message: NO_ANSWER };
    }
  }

  // A tap names the table that it was aimed at. One that `follows` is aimed at whatever the tap
  // before it comes to, so that two claims in a row both count, however slow the network.
  async function send(body, follows) {
    let { moment } = table;
    const earlier = sent;
    if (earlier && earlier.seenAt === moment && !(follows && earlier.follows)) return { ok: false };
    const tap = { seenAt: moment, follows };
    sent = tap;
    tap.answer = (async () => {
      if (earlier && earlier.seenAt === moment) {
        const first = await earlier.answer;
        if (!first.ok) return first;
        ({ moment } = first);
      } else if (follows && earlier === null && send.last && send.last.seenAt === moment) {
        moment = ownMoment; // its answer has come, but not yet the table
      }
      return post({ ...body, moment });
    })();
    say("");
    showWaiting();
    const answer = await tap.answer;
    if (sent === tap) sent = null;
    leftMoment = answer.ok && answer.moment !== table.moment && table.moment === tap.seenAt ? tap.seenAt : null;
    showWaiting();
    send.last = answer.ok && follows ? tap : null;
    if (answer.ok) ownMoment = answer.moment;
    else {
      say(answer.message);
      holdMoves();
    }
    return answer;
  }

  whenIgnored(() => say("Too quick: that tap was not taken.", true));
  $("too-old").hidden = true;
  addEventListener("offline", () => setOnline(false));
  addEventListener("online", open);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    setOnline(false); // the table may have moved on while the phone slept
    open();
  });
  setInterval(() => {
    if (lostAt) setOnline(false);
    if (document.hidden || Date.now() - heardAt < SILENCE_MS) return;
    setOnline(false);
    open();
  }, 500);
  open();
  return send;
}
