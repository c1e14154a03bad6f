// Cards and claims in words and signs.

/** @type {Record<string, string[]>} */
export const SUITS = {
  C: ["♣", "club"],
  D: ["♦", "diamond"],
  H: ["♥", "heart"],
  S: ["♠", "spade"],
};
/** @type {Record<string, string>} */
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JOKER: "joker" };
const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");

/** @param {string} rank */
export const rankName = (rank) => NAMES[rank] ?? SUITS[rank]?.[1] ?? rank;

/** @param {string} rank */
export const rankSign = (rank) => SUITS[rank]?.[0] ?? (rank === "JOKER" ? "★" : rank);

/** @param {number} count @param {string} rank */
export const claimWords = (count, rank) =>
  `${NUMBERS[count] ?? count} ${rankName(rank)}${count === 1 ? "" : "s"}`;
