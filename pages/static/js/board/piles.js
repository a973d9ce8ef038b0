// A pile is named "stock", "waste", a suit's letter for its foundation, a cell as "C2", or a column's number.
import { RANKS, SUITS, cellNumber, freeCells, isCell } from "../engine/rules.js";
import { SUIT_NAMES } from "../lib/format.js";

/** @import { Rules } from "../engine/declaration.js" */
/** @import { Board } from "../engine/rules.js" */

/** @param {string} pile */
export const isColumn = (pile) => Number(pile) > 0;

/** @param {Rules} rules */
export const cellsOf = (rules) => Array.from({ length: rules.cells }, (_, index) => `C${index + 1}`);

/** @param {Rules} rules */
export const pilesOf = (rules) => [
  ...(rules.draw_count ? ["stock", "waste"] : []),
  ...cellsOf(rules),
  ...SUITS,
  ...rules.column_sizes.map((_, index) => String(index + 1)),
];

/**
 * Bottom first.
 * @param {Board} board
 * @param {string} pile
 */
export function cardsIn(board, pile) {
  if (pile === "stock") return [...board.stock].reverse();
  if (pile === "waste") return board.waste;
  if (isColumn(pile)) return board.tableau[Number(pile) - 1];
  if (isCell(pile)) return [board.cells?.[cellNumber(pile) - 1]].flatMap((card) => card ?? []);
  return [...RANKS.slice(0, board.foundations[pile])].map((rank) => rank + pile);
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
