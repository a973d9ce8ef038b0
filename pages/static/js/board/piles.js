// A pile is named "stock", "waste", "reserve", a suit's letter for its foundation, a cell as "C2",
// or a column's number.
import { SUITS, cardAt, cellNumber, freeCells, isCell } from "../engine/board.js";
import { SUIT_NAMES } from "../lib/format.js";

/** @import { Board, Rules } from "api-types" */

/** @param {string} pile */
export const isColumn = (pile) => Number(pile) > 0;

/** @param {Rules} rules */
export const cellsOf = (rules) => Array.from({ length: rules.cells }, (_, index) => `C${index + 1}`);

/** @param {Rules} rules */
export const hasReserve = (rules) => rules.dealer === "reserve-and-base";

/** @param {string} pile whether it lies in the columns' row, spread downwards */
export const isSpreadDown = (pile) => isColumn(pile) || pile === "reserve";

/** @param {Rules} rules */
export const pilesOf = (rules) => [
  ...(rules.draw_count ? ["stock", "waste"] : []),
  ...cellsOf(rules),
  ...SUITS,
  ...(hasReserve(rules) ? ["reserve"] : []),
  ...rules.column_sizes.map((_, index) => String(index + 1)),
];

/**
 * From left to right: the upper row, and then the columns' row.
 * @param {Rules} rules
 * @param {boolean} isMirrored
 */
export function pilesAsSeen(rules, isMirrored) {
  const piles = pilesOf(rules);
  if (!isMirrored) return piles;
  const others = (/** @type {string[]} */ ...names) => names.filter((name) => piles.includes(name));
  return [...SUITS, ...cellsOf(rules), ...others("waste", "stock"), ...piles.filter(isColumn), ...others("reserve")];
}

/**
 * Bottom first.
 * @param {Board} board
 * @param {string} pile
 */
export function cardsIn(board, pile) {
  if (pile === "stock") return [...board.stock].reverse();
  if (pile === "waste") return board.waste;
  if (pile === "reserve") return board.reserve ?? [];
  if (isColumn(pile)) return board.tableau[Number(pile) - 1];
  if (isCell(pile)) return [board.cells?.[cellNumber(pile) - 1]].flatMap((card) => card ?? []);
  return Array.from({ length: board.foundations[pile] }, (_, index) => cardAt(board, pile, index + 1));
}

/**
 * How many of the pile's cards lie face down.
 * @param {Board} board
 * @param {string} pile
 */
export function faceDownIn(board, pile) {
  if (!board.face_down) return 0;
  if (isColumn(pile)) return board.face_down[Number(pile) - 1];
  return pile === "stock" ? board.stock.length : pile === "reserve" ? cardsIn(board, pile).slice(1).length : 0;
}

/**
 * What a move to the pile is written as. Any foundation stands for the card's own,
 * and a taken cell for the nearest free one.
 * @param {Board} board
 * @param {string} pile
 */
export function targetFor(board, pile) {
  if (!isCell(pile)) return isColumn(pile) ? pile : SUITS.includes(pile) ? "F" : null;
  /** @param {string} cell */
  const distance = (cell) => Math.abs(cellNumber(cell) - cellNumber(pile));
  return freeCells(board).sort((a, b) => distance(a) - distance(b))[0] ?? pile;
}

/** @type {(card: string, target: string) => string} */
export const pileFor = (card, target) => (target === "F" ? card[1] : target);

/** @param {string} pile */
export function pileName(pile) {
  if (isColumn(pile)) return `column ${pile}`;
  if (isCell(pile)) return `cell ${cellNumber(pile)}`;
  return SUITS.includes(pile) ? `${SUIT_NAMES[pile]} foundation` : pile;
}
