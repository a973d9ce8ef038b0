/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARDS = /\b[A2-9TJQK][CDHS]\b/g;
const AS_TEXT = "\ufe0e";

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @param {string} message with cards in notation */
export const withCardNames = (message) => message.replace(CARDS, cardName);

/** @param {string} message with cards in notation */
export const withCardSymbols = (message) =>
  message.replace(CARDS, (card) => card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]] + AS_TEXT);

/**
 * @param {number} value
 * @param {number} width
 */
const padded = (value, width) => String(value).padStart(width, "0");

/** @param {number} ms */
export function shortDuration(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${padded(minutes, 2)}` : minutes}:${padded(seconds % 60, 2)}`;
}

/** @param {number} ms which whole seconds would show as 0:00 for most bots */
export const timeSpent = (ms) => (ms < 10_000 ? `${(Math.floor(ms / 10) / 100).toFixed(2)}s` : shortDuration(ms));

/**
 * With thousandths only if a rival's different time would look the same.
 * @param {number} ms
 * @param {number[]} rivals
 */
export function timeAmong(ms, rivals) {
  if (!rivals.some((other) => other !== ms && timeSpent(other) === timeSpent(ms))) return timeSpent(ms);
  return ms < 10_000 ? `${(ms / 1000).toFixed(3)}s` : `${shortDuration(ms)}.${padded(ms % 1000, 3)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => rank + ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)];

/**
 * For a sentence in plain text, whose other words a right-to-left name would reorder.
 * @param {string} name
 */
export function isolated(name) {
  const rightToLeft = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
  return rightToLeft.test(name) ? `\u2068${name}\u2069` : name;
}
