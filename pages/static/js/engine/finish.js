// Auto-finish: wins by draws and moves to the foundations alone, whatever the unseen cards are.
import { sendHome } from "./assist.js";
import { DECK, cardsInPlay, isHome, isKnown, isWon } from "./board.js";
import { play, whyIllegal } from "./rules.js";

/** @import { Board, Game } from "api-types" */

/**
 * @typedef {object} Finish
 * @property {string[]} moves as far as the win, or the first card that has yet to be seen
 * @property {boolean} isShortest whether it needs no draw, so that no line takes fewer moves
 */

/**
 * @param {Game} game
 * @param {Board} board
 * @returns {Finish | null}
 */
export function plainFinish(game, board) {
  const { moves, board: end } = playOut(game, board);
  if (!isWon(end) && !winsInAnyOrder(game, end)) return null;
  return { moves, isShortest: isWon(end) && !moves.includes("draw") };
}

/**
 * Sends home every card that can go, and draws when none can.
 * @param {Game} game
 * @param {Board} board
 */
function playOut(game, board) {
  const moves = [];
  // A partial pass may reach different cards from a whole pass, so this gives up only after two redeals.
  for (let idleRedeals = 0; idleRedeals < 2;) {
    const sent = sendHome(game, board, () => true);
    moves.push(...sent.moves);
    board = sent.board;
    if (whyIllegal(game, board, "draw") || !board.waste.every(isKnown)) break;
    idleRedeals = (sent.moves.length ? 0 : idleRedeals) + Number(!board.stock.length);
    moves.push("draw");
    board = play(game, board, "draw");
  }
  return { moves, board };
}

/**
 * Turned one at a time and without limit, every card of a stock comes round. So if it holds all the cards
 * that are unseen, one order of them wins only if all do.
 * @param {Game} game
 * @param {Board} board
 */
function winsInAnyOrder(game, board) {
  if (game.rules.draw_count !== 1 || game.rules.passes !== "unlimited") return false;
  const rest = cardsInPlay({ ...board, stock: [], waste: [] });
  if (rest.some((card) => card && !isKnown(card))) return false;
  const stock = DECK.filter((card) => !rest.includes(card) && !isHome(board, card));
  return isWon(playOut(game, { ...board, stock, waste: [] }).board);
}
