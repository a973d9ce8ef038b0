// The engine's `is_stuck`, for a player who remembers the stock. The server goes only by what is in sight.
import { SUITS, cardAt, heightOf, isKnown, isWon } from "./board.js";
import { GAP_REFUSAL } from "./declaration.js";
import { goesOn, whyCannotBuild, play, whyIllegal } from "./rules.js";

/** @import { Board, Game } from "api-types" */

/**
 * Whether play can only turn the stock or move cards back and forth.
 * @param {Game} game
 * @param {Board} board
 */
export function isStuck(game, board) {
  const tops = [...board.tableau, board.reserve ?? []].flatMap((pile) => pile.slice(-1));
  if (isWon(board) || ![...tops, ...board.stock, ...board.waste].every(isKnown)) return false;
  return !new Reach(game, board).findsProgress();
}

/** The places that reversible moves could open, assuming that each then stays open. */
class Reach {
  /**
   * @param {Game} game
   * @param {Board} board
   */
  constructor(game, board) {
    this.game = game;
    this.board = board;
    this.exposed = new Set(board.tableau.flatMap((column) => column.slice(-1)));
    this.inCells = board.cells?.flatMap((card) => card ?? []) ?? [];
    this.hasGap = board.tableau.some((column) => !column.length);
    this.hasCell = this.inCells.length < game.rules.cells;
  }

  findsProgress() {
    const { game, board } = this;
    const opened = () => this.exposed.size + Number(this.hasGap) + Number(this.hasCell);
    for (let before = -1; before !== opened();) {
      before = opened();
      if (board.tableau.some((column, index) => this.#digsInto(column, board.face_down?.[index] ?? 0))) return true;
      this.#bringBack();
    }
    const waiting = [...(board.reserve?.slice(-1) ?? []), ...drawableCards(game, board)];
    const goesHome = (/** @type {string} */ card) => heightOf(board, card) === board.foundations[card[1]] + 1;
    const inReach = [...this.exposed, ...this.inCells, ...waiting];
    return inReach.some(goesHome) || waiting.some((card) => this.#hasColumn(card));
  }

  /**
   * Whether a card can leave the column for good. One that could come back opens a place.
   * @param {string[]} column
   * @param {number} faceDown
   */
  #digsInto(column, faceDown) {
    const { game, board } = this;
    // A run that needs room could as well cross one card at a time.
    const run = game.rules.run_needs_room ? null : game.rules.run;
    for (let index = column.length - 1; index >= faceDown; index -= 1) {
      const card = column[index];
      const isExposed = this.exposed.has(card);
      if (!isExposed && (!run || whyCannotBuild(run, board, column[index + 1], card))) break;
      if (!this.#hasColumn(card) && !(isExposed && this.hasCell)) continue;
      if (index === 0) {
        const isRefilled = game.rules.gap === "reserve" && board.reserve?.length;
        if (isRefilled || GAP_REFUSAL[game.rules.gap](card)) return true;
        this.hasGap = true;
      } else if (index > faceDown && goesOn(game, board, card, column[index - 1])) {
        this.exposed.add(column[index - 1]);
      } else {
        return true;
      }
    }
    return false;
  }

  /** To the columns, from the cells and the foundations. */
  #bringBack() {
    for (const card of this.inCells.filter((each) => this.#hasColumn(each))) {
      this.exposed.add(card);
      this.hasCell = true;
    }
    for (const suit of this.game.rules.foundation_return ? SUITS : []) {
      for (let height = this.board.foundations[suit]; height > 0; height -= 1) {
        const card = cardAt(this.board, suit, height);
        if (!this.#hasColumn(card)) break;
        this.exposed.add(card);
      }
    }
  }

  /** @param {string} card */
  #hasColumn(card) {
    const fillsGap = this.hasGap && !GAP_REFUSAL[this.game.rules.gap](card);
    return fillsGap || [...this.exposed].some((host) => goesOn(this.game, this.board, card, host));
  }
}

/**
 * Every card that drawing alone brings to the top of the waste, in any pass.
 * @param {Game} game
 * @param {Board} board
 */
function drawableCards(game, board) {
  const [cards, wasteSizes] = [board.waste.slice(-1), new Set()];
  while (!whyIllegal(game, board, "draw") && !wasteSizes.has(board.waste.length)) {
    wasteSizes.add(board.waste.length);
    board = play(game, board, "draw");
    cards.push(...board.waste.slice(-1));
  }
  return cards;
}
