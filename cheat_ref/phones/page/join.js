// Taking a seat, or the pad, with a link. The key after its # has never been on the network.

import { $, showNotice } from "./dom.js";
import { posted } from "./posting.js";
import {
  agreedKey,
  asText,
  nextNumber,
  opened,
  publicKey,
  randomBytes,
  recalled,
  remember,
  sealed,
} from "./sealing.js";

const id = location.pathname.slice("/s/".length);
const linkKey = location.hash.slice(1);
const ASK = "Ask whoever has the laptop to type: phone YOUR-NAME (or, for the pad: pad)";

/** The same secret for every try, so that a second tap or a reload can't use the link up. */
function secret() {
  if (recalled("joining")?.id !== id) remember("joining", { id, secret: asText(randomBytes(32)) });
  return recalled("joining").secret;
}

/** @param {Said} said @returns {Promise<{name: string, is_pad: boolean, public: string} | null>} */
async function welcome(said) {
  const response = await posted(`/join/${id}`, sealed(linkKey, "join", said));
  if (response?.status === 200) return opened(linkKey, "welcome", response.text);
  if (response) showNotice("This link has been used", ASK);
  else offer("The laptop didn't answer", "Is this phone on its network?", "Try again", start);
  return null;
}

/** @param {string} heading @param {string} text @param {string} label @param {() => unknown} action */
function offer(heading, text, label, action) {
  showNotice(heading, text);
  const onclick = () => {
    showNotice(heading, "Joining…");
    action();
  };
  Object.assign($("take"), { hidden: false, textContent: label, onclick });
}

async function take() {
  const answer = await welcome({ public: publicKey(secret()) });
  if (!answer) return;
  const [role, old] = [answer.is_pad ? "pad" : "seat", recalled("seat")];
  remember(role, { id, key: agreedKey(secret(), answer.public), name: answer.name });
  if (role === "seat" && old && old.id !== id) {
    await posted(
      `/play/${old.id}`,
      sealed(old.key, "tap", { kind: "give up", number: nextNumber() }),
    );
  }
  location.replace(answer.is_pad ? "/pad" : "/");
}

/** Only a tap takes it, so that a preview of the link does no harm. */
async function start() {
  if (recalled("pad")?.id === id) return location.replace("/pad");
  if (recalled("seat")?.id === id) return location.replace("/");
  if (!/^[\w-]{43}$/.test(linkKey))
    return showNotice("This link is not whole", "Scan the code again.");
  if (recalled("joining")?.id === id) return take();
  const answer = await welcome({});
  if (!answer) return;
  const held = recalled("seat")?.name;
  const warning =
    held && held !== answer.name ? ` This phone has ${held}'s seat, and will give it up.` : "";
  if (answer.is_pad)
    offer("The referee's pad", "This phone will keep the game for everyone.", "Take the pad", take);
  else
    offer(
      `${answer.name}'s seat`,
      `Only ${answer.name} should tap this.${warning}`,
      "Take this seat",
      take,
    );
}

showNotice("Cheat", "Asking the laptop…");
addEventListener("hashchange", () => location.reload());
start();
