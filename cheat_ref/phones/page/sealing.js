// This phone's keys, and the sealed JSON that crosses the network. `sealing.py` is the other end.

import { chacha20, decrypt, encrypt, joined, x25519 } from "./cipher.js";

/** @typedef {{id: string, key: string, name: string}} Keys */

const NONCE = 12;
const STEP = 1024; // so that a tap's length doesn't tell its cards

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {number} length */
export const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length));

/** @param {Uint8Array} bytes */
export const asText = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replace(/\+/g, "-")
    .replace(/\//g, "_")
    .replace(/=/g, "");

/** @param {string} text */
export const asBytes = (text) =>
  Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));

/** @param {string} key @param {string} purpose @param {Said} content */
export function sealed(key, purpose, content) {
  const [nonce, json] = [randomBytes(NONCE), utf8(JSON.stringify(content))];
  const spaces = utf8(" ".repeat(purpose === "tap" ? STEP - (json.length % STEP) : 0));
  return asText(joined(nonce, encrypt(asBytes(key), nonce, utf8(purpose), joined(json, spaces))));
}

/** Throws unless it was sealed with this key. @param {string} key @param {string} purpose @param {string} message */
export function opened(key, purpose, message) {
  const data = asBytes(message);
  const plain = decrypt(asBytes(key), data.subarray(0, NONCE), utf8(purpose), data.subarray(NONCE));
  if (!plain) throw new Error("It is not from the laptop.");
  return JSON.parse(new TextDecoder().decode(plain));
}

/** @param {string} secret */
export const publicKey = (secret) => asText(x25519(asBytes(secret)));

/** @param {string} secret @param {string} theirs */
export function agreedKey(secret, theirs) {
  const shared = x25519(asBytes(secret), asBytes(theirs));
  return asText(chacha20(shared, 0, new Uint8Array(NONCE), new Uint8Array(32)));
}

/** @param {string} name */
export const recalled = (name) => JSON.parse(localStorage.getItem(name) ?? "null");

/** @param {string} name @param {unknown} value */
export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

/** Above any that this phone has used, so that the laptop can tell a replay. */
export function nextNumber() {
  const number = Math.max(Date.now(), (recalled("number") ?? 0) + 1);
  remember("number", number);
  return number;
}
