// The rules that a game may declare. A game with any other rule is refused.

/** @import { Game, Rules } from "api-types" */

/** @typedef {Rules["build"]} Build */

/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * For each way of building, why a card does not suit its host, or null if it does.
 * @satisfies {Record<Build, (card: string, host: string) => string | null>}
 */
export const SUIT_REFUSAL = {
  "any-suit": () => null,
  "alternate-colours": (card, host) => (isRed(card) === isRed(host) ? "needs_other_colour" : null),
  "same-colour": (card, host) => (isRed(card) === isRed(host) ? null : "needs_same_colour"),
  "other-suit": (card, host) => (card[1] === host[1] ? "needs_other_suit" : null),
  "same-suit": (card, host) => (card[1] === host[1] ? null : "needs_same_suit"),
};

/**
 * For each kind of gap, why a card cannot fill it, or null if it can.
 * @satisfies {Record<Rules["gap"], (card: string) => string | null>}
 */
export const GAP_REFUSAL = {
  nothing: () => "gap_stays_empty",
  king: (card) => (card[0] === "K" ? null : "gap_needs_king"),
  anything: () => null,
  reserve: () => null,
};

/** @type {Record<string, unknown[] | null>} each rule's known values, or null for any */
const UNDERSTOOD = {
  column_sizes: null,
  dealer: ["rows", "kings-to-bottom", "two-aces-home", "microsoft", "reserve-and-base"],
  kings_to_bottom: null,
  build: Object.keys(SUIT_REFUSAL),
  run: [null, ...Object.keys(SUIT_REFUSAL)],
  moves_runs: null,
  run_needs_room: null,
  gap: Object.keys(GAP_REFUSAL),
  draw_count: null,
  passes: ["none", "one", "unlimited"],
  cells: null,
  foundation_return: null,
  hides_cards: null,
};

const checked = new WeakSet();

/**
 * The game's rules. Throws if one is unknown or missing, so that it never plays as something else.
 * @param {Game} game
 */
export function rulesOf({ name, rules }) {
  if (checked.has(rules)) return rules;
  const declared = new Map(Object.entries(rules));
  for (const rule of new Set([...declared.keys(), ...Object.keys(UNDERSTOOD)])) {
    const known = Object.hasOwn(UNDERSTOOD, rule) ? UNDERSTOOD[rule] : [];
    if (!declared.has(rule) || known?.includes(declared.get(rule)) === false) {
      throw new Error(`The predictor does not understand ${name}'s ${rule}: ${declared.get(rule)}`);
    }
  }
  checked.add(rules);
  return rules;
}
