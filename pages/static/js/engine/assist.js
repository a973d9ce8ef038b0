// Move assists that follow from the rules alone. None of them looks ahead for the player.
import { DECK, RANKS, SUITS, cardAt, columnNumbers, heightOf, isCell, isHome, isInSight } from "./board.js";
import { goesOn, whyCannotBuild, play, targetsOf, whyIllegal } from "./rules.js";

/** @import { Board, Game } from "api-types" */
/** @import { Refusal } from "./refusals.js" */

/** @type {(board: Board, card: string, target: string) => boolean} a whole column, into an empty one */
const onlySwapsGaps = ({ tableau }, card, target) =>
  tableau[Number(target) - 1]?.length === 0 && tableau.some(([bottom]) => bottom === card);

/** @type {(game: Game, board: Board, card: string) => string[]} */
export const usefulTargets = (game, board, card) =>
  targetsOf(game, board, card).filter((target) => !onlySwapsGaps(board, card, target));

/** @type {(game: Game, board: Board) => string[]} */
export const movableCards = (game, board) => DECK.filter((card) => usefulTargets(game, board, card).length);

/** Kinds of place, best first. */
const PLACES = ["home", "run", "card", "gap", "cell"];

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 * @param {string} target a legal one
 */
function kindOfPlace({ rules }, board, card, target) {
  if (target === "F") return "home";
  if (isCell(target)) return "cell";
  const host = board.tableau[Number(target) - 1].at(-1);
  if (!host) return "gap";
  return rules.run && !whyCannotBuild(rules.run, board, card, host) ? "run" : "card";
}

/**
 * The best kind of place, and of those the column where it buries the fewest lower cards.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 * @returns {string | undefined}
 */
export function bestTarget(game, board, card) {
  /** @param {string} target */
  const order = (target) => PLACES.indexOf(kindOfPlace(game, board, card, target));
  /** @param {string} target */
  const buryCost = (target) => {
    const buried =
      board.tableau[Number(target) - 1]?.filter(
        (other) => isInSight(board, other) && heightOf(board, other) < heightOf(board, card),
      ) ?? [];
    return buried.length + 3 * buried.filter((other) => other[1] === card[1]).length;
  };
  return usefulTargets(game, board, card).sort((a, b) => order(a) - order(b) || buryCost(a) - buryCost(b))[0];
}

/**
 * If the card's run fits on a column but is too long to move, the refusal from the column with most room.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 * @returns {Refusal | undefined}
 */
export function whyNoRoom(game, board, card) {
  return columnNumbers(board)
    .filter((target) => !onlySwapsGaps(board, card, target))
    .flatMap((target) => whyIllegal(game, board, `${card}-${target}`) ?? [])
    .filter(({ reason }) => reason === "no_room")
    .sort((a, b) => Number(b.parameters.room) - Number(a.parameters.room))[0];
}

/**
 * Sends cards home, lowest first, while there is a wanted card that can go.
 * @param {Game} game
 * @param {Board} board
 * @param {(board: Board, card: string) => boolean} isWanted
 */
export function sendHome(game, board, isWanted) {
  const moves = [];
  for (;;) {
    const card = SUITS.filter((suit) => board.foundations[suit] < RANKS.length)
      .map((suit) => cardAt(board, suit, board.foundations[suit] + 1))
      .sort((a, b) => board.foundations[a[1]] - board.foundations[b[1]])
      .find((next) => !whyIllegal(game, board, `${next}-F`) && isWanted(board, next));
    if (!card) return { moves, board };
    moves.push(`${card}-F`);
    board = play(game, board, `${card}-F`);
  }
}

/**
 * Whether no card will need to be placed on this one. Each card that fits on it is home for good,
 * or can go home itself and is not needed by any other.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 */
function isSafeToSendHome(game, board, card) {
  /** @param {string} host */
  const cardsThatGoOn = (host) => DECK.filter((other) => goesOn(game, board, other, host));
  return cardsThatGoOn(card).every(
    (other) =>
      (isHome(board, other) && !game.rules.foundation_return) ||
      (heightOf(board, other) <= board.foundations[other[1]] + 1 &&
        cardsThatGoOn(other).every((next) => isHome(board, next))),
  );
}

/**
 * Moves that cannot cost the game. A waste that is drawn several cards at a time is left alone,
 * since taking from it changes what later passes reach.
 * @param {Game} game
 * @param {Board} board
 * @param {Set<string>} excluded cards that the player brought back on purpose
 */
export function safeMoves(game, board, excluded) {
  return sendHome(game, board, (now, card) => {
    const shiftsDraws = game.rules.draw_count > 1 && now.waste.includes(card);
    return !shiftsDraws && !excluded.has(card) && isSafeToSendHome(game, now, card);
  }).moves;
}
