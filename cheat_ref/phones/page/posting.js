// Getting one request through a bad network. The laptop takes it once, however often it comes.

const AGAIN_MS = 2500;
const ABANDON_MS = 8000; // each try, or they would use up the browser's connections
const GIVE_UP_MS = 15000;

/**
 * Gives the first response, or null if none came while `isWanted`.
 * @param {string} path @param {string} body
 * @returns {Promise<{status: number, text: string} | null>}
 */
export function posted(path, body, isWanted = () => true) {
  const giveUpAt = Date.now() + GIVE_UP_MS;
  return new Promise((resolve) => {
    let timer = 0;
    let isOver = false;

    /** @param {{status: number, text: string} | null} result */
    function finish(result) {
      isOver = true;
      clearTimeout(timer);
      resolve(result);
    }

    /** @param {number} delay */
    function tryAfter(delay) {
      clearTimeout(timer);
      if (!isOver) timer = setTimeout(attempt, delay);
    }

    async function attempt() {
      if (!isWanted() || Date.now() > giveUpAt) return finish(null);
      tryAfter(AGAIN_MS);
      const stopper = new AbortController();
      setTimeout(() => stopper.abort(), ABANDON_MS);
      try {
        const response = await fetch(path, { method: "POST", body, signal: stopper.signal });
        if (response.status >= 500) return tryAfter(AGAIN_MS / 5);
        finish({ status: response.status, text: await response.text() });
      } catch {
        if (!stopper.signal.aborted) tryAfter(AGAIN_MS / 5);
      }
    }

    attempt();
  });
}
