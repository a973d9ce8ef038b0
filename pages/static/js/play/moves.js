// A move, in words and on the board.
import { pileFor, pileName } from "../board/piles.js";

/** @import { BoardView } from "../board/view.js" */

/** @param {string} move */
export function describeMove(move) {
  const [card, target] = move.split("-");
  return target ? `${card} to ${pileName(pileFor(card, target))}` : "a draw";
}

/**
 * @param {BoardView} view
 * @param {string} move
 * @returns {HTMLElement[]} the card, and then where it goes; for a draw, the stock
 */
export function endsOf(view, move) {
  const [card, target] = move.split("-");
  if (!target) return [view.elementAt({ pile: "stock" })];
  return [view.elementAt({ pile: view.placeOf(card).pile, card }), view.elementAt(view.topOf(pileFor(card, target)))];
}
