// A move, in words.
import { cardsIn, pileFor, pileName } from "../board/piles.js";

/** @import { Board } from "../engine/rules.js" */

/**
 * By pile, which is how a screen reader names places.
 * @param {string} move
 */
export function describeMove(move) {
  const [card, target] = move.split("-");
  return target ? `${card} to ${pileName(pileFor(card, target))}` : "a draw";
}

/**
 * By card, since the columns show no numbers.
 * @param {string} move
 * @param {Board} board before the move
 */
export function describeOnBoard(move, board) {
  const [card, target] = move.split("-");
  if (!target) return board.stock.length ? "a draw" : "a redeal";
  if (target === "F") return `${card} home`;
  const host = cardsIn(board, target).at(-1);
  return host ? `${card} onto ${host}` : `${card} to an empty column`;
}
