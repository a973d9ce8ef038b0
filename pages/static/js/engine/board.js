// A position, and what can be read off it with no rule of play.

/** @import { Board } from "api-types" */

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const DECK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {string} card */
export const isKnown = (card) => card[0] !== "?";
/** @type {(board: Board, card: string) => number} its place on a foundation, from 1 */
export const heightOf = ({ base = "A" }, card) =>
  ((RANKS.indexOf(card[0]) - RANKS.indexOf(base) + RANKS.length) % RANKS.length) + 1;
/** @type {(board: Board, suit: string, height: number) => string} */
export const cardAt = ({ base = "A" }, suit, height) => RANKS[(RANKS.indexOf(base) + height - 1) % RANKS.length] + suit;
/** @param {Board} board */
export const isWon = (board) => SUITS.every((suit) => board.foundations[suit] === RANKS.length);
/** @param {Board} board */
export const cardsHome = (board) => SUITS.reduce((total, suit) => total + board.foundations[suit], 0);
/** @type {(board: Board, card: string) => boolean} */
export const isHome = (board, card) => heightOf(board, card) <= board.foundations[card[1]];
/** @param {string} target as a move writes it */
export const isCell = (target) => /^C\d$/.test(target);
/** @param {string} cell such as "C2" */
export const cellNumber = (cell) => Number(cell.slice(1));
/** @param {Board} board */
export const freeCells = (board) => board.cells?.flatMap((card, index) => (card ? [] : `C${index + 1}`)) ?? [];
/** @param {Board} board */
export const columnNumbers = (board) => board.tableau.map((_, index) => String(index + 1));

/**
 * In the server's order: the columns', the stock's, and then the reserve's.
 * @param {Board} board
 */
export function faceDownCards({ tableau, stock, reserve = [], face_down: counts }) {
  return counts
    ? [...tableau.flatMap((column, index) => column.slice(0, counts[index])), ...stock, ...reserve.slice(0, -1)]
    : [];
}

/** @param {Board} board */
export const cardsInPlay = ({ tableau, stock, waste, reserve = [], cells = [] }) =>
  [...tableau, stock, waste, reserve, cells].flat();

/** @type {(board: Board, card: string) => boolean} */
export const isInSight = (board, card) =>
  !board.face_down ||
  (isKnown(card) &&
    (isHome(board, card) || (cardsInPlay(board).includes(card) && !faceDownCards(board).includes(card))));

/**
 * The card, and whatever lies on it in a column.
 * @param {Board} board
 * @param {string} card
 */
export function carriedWith(board, card) {
  const column = board.tableau.find((cards) => cards.includes(card));
  return column ? column.slice(column.indexOf(card)) : [card];
}
