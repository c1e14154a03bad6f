// The stream of views from the laptop, which is kept open only while the page can be seen.

import { holdMoves } from "./buttons.js";
import { $ } from "./dom.js";
import { nextNumber, sealed } from "./sealing.js";

const SILENCE_MS = 8500; // the laptop speaks at least every five seconds
const AGAIN_MS = 500;
const LONG_LOST_MS = 15000;

/**
 * @param {import("./sealing.js").Keys} keys
 * @param {(message: string) => void} onView @param {() => void} onUnseated
 */
export function listen(keys, onView, onUnseated) {
  /** @type {EventSource | null} */
  let stream = null;
  let reopenAt = 0;
  let lostAt = Date.now();

  /** @param {boolean} isOnline */
  function show(isOnline) {
    if (isOnline) reopenAt = Date.now() + SILENCE_MS;
    if (isOnline && lostAt) holdMoves();
    lostAt = isOnline ? 0 : lostAt || Date.now();
    $("controls").toggleAttribute("disabled", !isOnline);
    $("offline").hidden = isOnline;
    $("offline").textContent =
      lostAt && Date.now() - lostAt > LONG_LOST_MS
        ? "Can't reach the laptop. Either play has ended, or it is asleep or off this network."
        : "Not connected. Trying the laptop…";
  }

  /** @param {number} delay */
  function close(delay) {
    stream?.close();
    reopenAt = Date.now() + delay;
    show(false);
  }

  function open() {
    close(SILENCE_MS);
    if (document.hidden) return;
    stream = new EventSource(
      `/events/${keys.id}/${sealed(keys.key, "listen", { number: nextNumber() })}`,
    );
    stream.onmessage = (event) => {
      show(true);
      onView(event.data);
    };
    stream.onerror = () => close(AGAIN_MS); // its own retry would be refused as a replay
    stream.addEventListener("alive", () => show(true));
    stream.addEventListener("unseated", () => {
      close(SILENCE_MS);
      onUnseated();
    });
  }

  addEventListener("offline", () => close(SILENCE_MS));
  addEventListener("online", open);
  document.addEventListener("visibilitychange", open);
  setInterval(() => Date.now() > reopenAt && open(), AGAIN_MS / 2);
  open();
}
