// Predicts what the server's engine will say, from the same declarations. The server decides.

/**
 * @typedef {object} Rules
 * @property {number[]} column_sizes
 * @property {"any-suit" | "alternate-colours"} build
 * @property {"nothing" | "king"} gap
 * @property {boolean} moves_runs
 * @property {number} draw_count
 * @property {boolean} foundation_return
 *
 * @typedef {{id: string, name: string, rules: Rules}} Game
 * @typedef {{tableau: string[][], foundations: Record<string, number>, stock: string[], waste: string[]}} Board
 */

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const DECK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);
/** @param {Board} board */
export const isWon = (board) => SUITS.every((suit) => board.foundations[suit] === RANKS.length);
/** @type {(board: Board, card: string) => boolean} */
export const isHome = (board, card) => rankOf(card) <= board.foundations[card[1]];
/** @type {(board: Board, card: string) => number} from 0, or -1 */
export const columnOf = (board, card) => board.tableau.findIndex((column) => column.includes(card));

/** @type {(rules: Rules, card: string, host: string) => boolean} */
export const goesOn = (rules, card, host) =>
  rankOf(host) === rankOf(card) + 1 && (rules.build === "any-suit" || isRed(host) !== isRed(card));

/**
 * The card, and whatever lies on it in a column.
 * @param {Board} board
 * @param {string} card
 */
export function carriedWith(board, card) {
  const column = board.tableau[columnOf(board, card)];
  return column ? column.slice(column.indexOf(card)) : [card];
}

/**
 * Why the card cannot be picked up, or null if it can.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 */
export function whyPinned({ rules }, board, card) {
  const because = (/** @type {string} */ reason) => `${card} cannot move: ${reason}`;
  if (board.stock.includes(card)) return because("it is still in the stock");
  if (board.waste.includes(card)) {
    return board.waste.at(-1) === card ? null : because("only the waste's top card plays");
  }
  if (isHome(board, card)) {
    if (!rules.foundation_return) return because("a card on a foundation stays there");
    const isTop = board.foundations[card[1]] === rankOf(card);
    return isTop ? null : because("only a foundation's top card comes back");
  }
  const run = carriedWith(board, card);
  if (!rules.moves_runs) return run.length === 1 ? null : because("only a column's exposed card moves");
  const isRun = run.slice(1).every((next, index) => goesOn(rules, next, run[index]));
  return isRun ? null : because("the cards on it do not form a run with it");
}

/**
 * Why the move is illegal, in the server's words, or null if it is legal.
 * @param {Game} game
 * @param {Board} board
 * @param {string} move
 */
export function whyIllegal(game, board, move) {
  if (move === "draw") {
    if (!game.rules.draw_count) return `${game.name} has no stock to draw from`;
    const isEmpty = board.stock.length + board.waste.length === 0;
    return isEmpty ? "There is nothing to draw: the stock and the waste are both empty" : null;
  }
  const [card, target] = move.split("-");
  return (
    whyPinned(game, board, card) ??
    (target === "F" ? whyNotHome(board, card) : whyNotOnColumn(game.rules, board, card, Number(target)))
  );
}

/**
 * @param {Board} board
 * @param {string} card
 */
function whyNotHome(board, card) {
  if (isHome(board, card)) return `${card} is already on its foundation`;
  const needed = RANKS[board.foundations[card[1]]] + card[1];
  if (needed !== card) return `${card} cannot go to its foundation: ${needed} comes next`;
  const cover = carriedWith(board, card).at(-1);
  return cover === card ? null : `${card} cannot go to its foundation: ${cover} is in the way`;
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {string} card
 * @param {number} number the column's, from 1
 */
function whyNotOnColumn(rules, board, card, number) {
  const column = board.tableau[number - 1];
  const host = column.at(-1);
  if (column.includes(card)) return `${card} is already on column ${number}`;
  if (!host) {
    if (rules.gap === "king" && card[0] === "K") return null;
    const rule = rules.gap === "king" ? "only a King fills one" : "empty columns stay empty";
    return `${card} cannot go on an empty column: ${rule}`;
  }
  if (goesOn(rules, card, host)) return null;
  const rule = rankOf(host) === rankOf(card) + 1 ? "colours must alternate" : "a card goes on one rank higher";
  return `${card} cannot go on ${host}: ${rule}`;
}

/**
 * Where the card may go: "F" first, then column numbers.
 * @param {Game} game
 * @param {Board} board
 * @param {string} card
 */
export function targetsOf(game, board, card) {
  if (whyPinned(game, board, card)) return [];
  const targets = ["F", ...board.tableau.map((_, index) => String(index + 1))];
  return targets.filter((target) => !whyIllegal(game, board, `${card}-${target}`));
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
export function play(game, board, move) {
  const reason = whyIllegal(game, board, move);
  if (reason) throw new Error(reason);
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
  if (target === "F") foundations[card[1]] += 1;
  else tableau[Number(target) - 1].push(...carried);
  return { tableau, foundations, stock: board.stock, waste: board.waste.filter((other) => other !== card) };
}
