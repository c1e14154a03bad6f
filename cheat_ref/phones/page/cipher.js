// ChaCha20-Poly1305 (RFC 8439) and X25519 (RFC 7748), since a page on plain HTTP has no WebCrypto.
// The tests hold both to the RFCs' vectors, and to the library that the laptop uses.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
// biome-ignore format: the columns, and then the diagonals
const QUARTERS = [
  [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
  [0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14],
];
const TAG = 16;

/** @param {Uint8Array} bytes */
function wordsOf(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length: bytes.length / 4 }, (_, at) => view.getUint32(4 * at, true));
}

/** Little-endian. @param {Uint8Array} bytes */
const numberOf = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

/** @param {bigint} number @param {number} length */
const bytesOf = (number, length) =>
  Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

/** @param {Uint8Array[]} parts */
export function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {Uint32Array} x @param {number} a @param {number} b @param {number} d @param {number} by */
function mix(x, a, b, d, by) {
  x[a] += x[b];
  x[d] ^= x[a];
  x[d] = (x[d] << by) | (x[d] >>> (32 - by));
}

/** @param {Uint8Array} key @param {number} counter @param {Uint8Array} nonce @param {Uint8Array} data */
export function chacha20(key, counter, nonce, data) {
  const state = Uint32Array.from([...CONSTANTS, ...wordsOf(key), counter, ...wordsOf(nonce)]);
  const result = data.slice();
  for (let start = 0; start < data.length; start += 64) {
    const x = state.slice();
    for (let round = 0; round < 10; round += 1) {
      for (const [a, b, c, d] of QUARTERS) {
        mix(x, a, b, d, 16);
        mix(x, c, d, b, 12);
        mix(x, a, b, d, 8);
        mix(x, c, d, b, 7);
      }
    }
    for (let at = 0; at < 64 && start + at < data.length; at += 1) {
      result[start + at] ^= (x[at >> 2] + state[at >> 2]) >>> (8 * (at % 4));
    }
    state[12] += 1;
  }
  return result;
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function poly1305(key, message) {
  const prime = (1n << 130n) - 5n;
  const r = numberOf(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16) {
    const block = message.subarray(at, at + 16);
    sum = ((sum + numberOf(block) + (1n << BigInt(8 * block.length))) * r) % prime;
  }
  return bytesOf(sum + numberOf(key.subarray(16, 32)), TAG);
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} about @param {Uint8Array} ciphertext */
function tagOf(key, nonce, about, ciphertext) {
  const parts = [about, ciphertext];
  const padded = parts.map((part) => joined(part, new Uint8Array(-part.length & 15)));
  const lengths = parts.map((part) => bytesOf(BigInt(part.length), 8));
  return poly1305(chacha20(key, 0, nonce, new Uint8Array(32)), joined(...padded, ...lengths));
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} about @param {Uint8Array} plain */
export function encrypt(key, nonce, about, plain) {
  const ciphertext = chacha20(key, 1, nonce, plain);
  return joined(ciphertext, tagOf(key, nonce, about, ciphertext));
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} about @param {Uint8Array} sealed */
export function decrypt(key, nonce, about, sealed) {
  if (sealed.length < TAG) return null;
  const [ciphertext, tag] = [sealed.subarray(0, -TAG), sealed.subarray(-TAG)];
  const expected = tagOf(key, nonce, about, ciphertext);
  const difference = expected.reduce((bits, byte, at) => bits | (byte ^ tag[at]), 0);
  return difference ? null : chacha20(key, 1, nonce, ciphertext);
}

/** With no `point`, it gives the public key. @param {Uint8Array} secret */
export function x25519(secret, point = bytesOf(9n, 32)) {
  const prime = (1n << 255n) - 19n;
  /** @param {bigint} number */
  const mod = (number) => ((number % prime) + prime) % prime;
  const scalar = (numberOf(secret) & ((1n << 255n) - 8n)) | (1n << 254n);
  const x1 = numberOf(point) & ((1n << 255n) - 1n);
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (let bit = 254n; bit >= 0n; bit -= 1n) {
    const isSet = (scalar >> bit) & 1n;
    if (isSet) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [aa, bb] = [mod((x2 + z2) ** 2n), mod((x2 - z2) ** 2n)];
    const [da, cb] = [mod((x3 - z3) * (x2 + z2)), mod((x3 + z3) * (x2 - z2))];
    [x3, z3] = [mod((da + cb) ** 2n), mod(x1 * (da - cb) ** 2n)];
    [x2, z2] = [mod(aa * bb), mod((aa - bb) * (aa + 121665n * (aa - bb)))];
    if (isSet) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  for (let power = prime - 2n; power; power >>= 1n) {
    if (power & 1n) x2 = mod(x2 * z2); // which divides by z2
    z2 = mod(z2 * z2);
  }
  return bytesOf(x2, 32);
}
