// Predicts what the server's engine will say, from the same declarations. The server decides.
import {
  cardAt,
  carriedWith,
  cellNumber,
  columnNumbers,
  freeCells,
  heightOf,
  isCell,
  isHome,
  isInSight,
  isKnown,
} from "./board.js";
import { GAP_REFUSAL, SUIT_REFUSAL, rulesOf } from "./declaration.js";

/** @import { Board, Game, Rules } from "api-types" */
/** @import { Build } from "./declaration.js" */
/** @import { Refusal } from "./refusals.js" */

/** @type {(reason: string, parameters?: Refusal["parameters"]) => Refusal} */
const because = (reason, parameters = {}) => ({ reason, parameters });

/** @type {(build: Build, board: Board, card: string, host: string) => string | null} */
export function whyCannotBuild(build, board, card, host) {
  if (!isKnown(host)) return "host_not_in_sight";
  if (heightOf(board, host) === 1) return board.base ? "host_is_base" : "host_is_ace";
  return heightOf(board, host) === heightOf(board, card) + 1 ? SUIT_REFUSAL[build](card, host) : "wrong_rank";
}

/** @type {(game: Game, board: Board, card: string, host: string) => boolean} */
export const goesOn = (game, board, card, host) => !whyCannotBuild(rulesOf(game).build, board, card, host);

/**
 * Why the card cannot be picked up, or null if it can.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 */
export function whyImmovable(game, board, card) {
  const { run, foundation_return: comesBack } = rulesOf(game);
  if (!isInSight(board, card)) return because("not_in_sight", { card });
  if (board.reserve?.slice(0, -1).includes(card)) return because("covered_in_reserve", { card });
  if (board.stock.includes(card)) return because("in_stock", { card });
  if (board.waste.includes(card)) return board.waste.at(-1) === card ? null : because("covered_in_waste", { card });
  if (isHome(board, card)) {
    if (!comesBack) return because("stays_home", { card });
    return board.foundations[card[1]] === heightOf(board, card) ? null : because("covered_on_foundation", { card });
  }
  const carried = carriedWith(board, card);
  if (!run) return carried.length === 1 ? null : because("covered_in_column", { card });
  const breaks = carried.slice(1).flatMap((next, index) => whyCannotBuild(run, board, next, carried[index]) ?? []);
  if (!breaks.length) return null;
  const isOnlySuits = breaks.every((reason) => reason === "needs_same_suit");
  return because(isOnlySuits ? "run_needs_one_suit" : "not_a_run", { card });
}

/**
 * Why the move is illegal, as the server would say, or null if it is legal.
 * @param {Game} game
 * @param {Board} board
 * @param {string} move
 */
export function whyIllegal(game, board, move) {
  if (move === "draw") return whyNoDraw(game, board);
  const [card, target] = move.split("-");
  const immovable = whyImmovable(game, board, card);
  if (immovable) return immovable;
  if (target === "F") return whyNotHome(board, card);
  if (isCell(target)) return whyNotInCell(game, board, card, cellNumber(target));
  return whyNotOnColumn(game.rules, board, card, Number(target));
}

/**
 * @param {Game} game
 * @param {Board} board
 */
function whyNoDraw(game, board) {
  const { passes } = rulesOf(game);
  if (passes === "none") return because("no_stock", { game: game.name });
  if (board.stock.length) return null;
  if (!board.waste.length) return because("nothing_to_draw");
  return passes === "unlimited" ? null : because("no_more_passes", { game: game.name });
}

/**
 * @param {Board} board
 * @param {string} card
 */
function whyNotHome(board, card) {
  if (isHome(board, card)) return because("already_home", { card });
  const next = cardAt(board, card[1], board.foundations[card[1]] + 1);
  if (next !== card) return because("not_next", { card, next });
  const [cover] = carriedWith(board, card).slice(-1);
  return cover === card ? null : because("run_to_foundation", { card, cover });
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {string} card
 * @param {number} number the column's, from 1
 */
function whyNotOnColumn(rules, board, card, number) {
  const column = board.tableau[number - 1];
  if (column.includes(card)) return because("already_in_column", { card, number });
  const host = column.at(-1);
  const reason = host ? whyCannotBuild(rules.build, board, card, host) : GAP_REFUSAL[rules.gap](card);
  if (reason) return because(reason, host ? { card, host } : { card });
  if (!rules.run_needs_room) return null;
  const otherGaps = board.tableau.filter((other) => !other.length).length - Number(!host);
  const [size, room] = [carriedWith(board, card).length, (freeCells(board).length + 1) * 2 ** otherGaps];
  return size > room ? because("no_room", { card, size, room }) : null;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 * @param {number} number the cell's, from 1
 */
function whyNotInCell(game, board, card, number) {
  const count = game.rules.cells;
  if (number > count) return because("no_such_cell", { number, game: game.name, count });
  if (!board.tableau.some((column) => column.at(-1) === card)) return because("not_for_cell", { card });
  const other = board.cells?.[number - 1];
  return other ? because("cell_taken", { card, number, other }) : null;
}

/**
 * Where the card may go: "F" first, then column numbers, then cells.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 */
export function targetsOf(game, board, card) {
  if (whyImmovable(game, board, card)) return [];
  const targets = ["F", ...columnNumbers(board), ...freeCells(board)];
  return targets.filter((target) => !whyIllegal(game, board, `${card}-${target}`));
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
export function play(game, board, move) {
  const refusal = whyIllegal(game, board, move);
  if (refusal) throw new Error(`${move} is illegal: ${refusal.reason}`);
  if (move === "draw") {
    if (!board.stock.length) return { ...board, stock: board.waste, waste: [] };
    const count = game.rules.draw_count;
    return { ...board, stock: board.stock.slice(count), waste: [...board.waste, ...board.stock.slice(0, count)] };
  }
  const [card, target] = move.split("-");
  const carried = carriedWith(board, card);
  const tableau = board.tableau.map((column) => column.filter((other) => !carried.includes(other)));
  const foundations = { ...board.foundations };
  if (isHome(board, card)) foundations[card[1]] -= 1;
  const cells = board.cells?.map((other) => (other === card ? null : other));
  if (target === "F") foundations[card[1]] += 1;
  else if (cells && isCell(target)) cells[cellNumber(target) - 1] = card;
  else tableau[Number(target) - 1].push(...carried);
  const reserve = board.reserve?.filter((other) => other !== card);
  const emptied = tableau.find((column, index) => !column.length && board.tableau[index].length);
  if (reserve && game.rules.gap === "reserve") emptied?.push(...reserve.splice(-1));
  const faceDown = board.face_down?.map((count, index) => Math.max(0, Math.min(count, tableau[index].length - 1)));
  const waste = board.waste.filter((other) => other !== card);
  return {
    ...board,
    tableau,
    foundations,
    waste,
    ...(cells && { cells }),
    ...(reserve && { reserve }),
    ...(faceDown && { face_down: faceDown }),
  };
}
