// Small helps that follow from the rules alone. None of them looks ahead for the player.
import { DECK, RANKS, SUITS, columnOf, isWon, play, rankOf, targetsOf, whyIllegal } from "./rules.js";

/** @import { Game } from "./declaration.js" */
/** @import { Board } from "./rules.js" */

/** @type {(game: Game, board: Board) => string[]} */
export const movableCards = (game, board) => DECK.filter((card) => targetsOf(game, board, card).length);

/**
 * Home if it can go; else the column where it buries the fewest lower cards.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 * @returns {string | undefined}
 */
export function bestTarget(game, board, card) {
  /** @param {string} target */
  const harm = (target) => {
    if (target === "F") return -1;
    const buried = board.tableau[Number(target) - 1].filter((other) => rankOf(other) < rankOf(card));
    return buried.length + 3 * buried.filter((other) => other[1] === card[1]).length;
  };
  return targetsOf(game, board, card).sort((a, b) => harm(a) - harm(b))[0];
}

/**
 * Sends cards home, lowest first, for as long as one is wanted and able.
 * @param {Game} game
 * @param {Board} board
 * @param {(board: Board, card: string) => boolean} isWanted
 */
function sendHome(game, board, isWanted) {
  const moves = [];
  for (;;) {
    const card = SUITS.filter((suit) => board.foundations[suit] < RANKS.length)
      .map((suit) => RANKS[board.foundations[suit]] + suit)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .find((next) => !whyIllegal(game, board, `${next}-F`) && isWanted(board, next));
    if (!card) return { moves, board };
    moves.push(`${card}-F`);
    board = play(game, board, `${card}-F`);
  }
}

/**
 * Moves that cannot cost the game: whatever could lie on such a card can go home itself.
 * The waste is left alone, since taking from it changes what later passes reach.
 * @param {Game} game
 * @param {Board} board
 * @param {Set<string>} leftAlone cards that the player brought back on purpose
 */
export function safeMoves(game, board, leftAlone) {
  return sendHome(game, board, (now, card) => {
    const lowest = Math.min(...Object.values(now.foundations));
    return rankOf(card) <= lowest + 2 && columnOf(now, card) >= 0 && !leftAlone.has(card);
  }).moves;
}

/**
 * The rest of the game if foundation moves alone win it, and otherwise nothing.
 * @param {Game} game
 * @param {Board} board
 */
export function finishingMoves(game, board) {
  const end = sendHome(game, board, () => true);
  return isWon(end.board) ? end.moves : [];
}
