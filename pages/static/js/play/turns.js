// A turn is a player's move with whatever auto-play added. Undo and redo go a turn at a time.
import { finishingMoves, safeMoves } from "../engine/assist.js";
import { isHome } from "../engine/board.js";
import { play } from "../engine/rules.js";
import { settings } from "../lib/settings.js";

/** @import { Attempt } from "./attempt.js" */

export class Turns {
  /** @type {string[][]} */
  #made = [];
  /** @type {string[][]} */
  #undone = [];
  #version;
  /** The last thing done was a move, so auto-play may add to its turn. */
  #isOpen = false;

  /**
   * @param {Attempt} attempt
   * @param {(actions: string[]) => void} send
   */
  constructor(attempt, send) {
    this.attempt = attempt;
    this.send = send;
    this.#version = attempt.version;
  }

  get canUndo() {
    return this.attempt.isInPlay && this.attempt.line.length > 0;
  }

  get canRedo() {
    return this.attempt.isInPlay && this.#undone.length > 0;
  }

  /** @param {string[]} moves legal ones; with none, only auto-play runs */
  make(moves) {
    const turn = this.attempt.isInPlay ? [...moves, ...this.#automatic(moves)] : [];
    if (!turn.length) return;
    this.#made.push(turn);
    this.#undone = [];
    this.#act(turn);
    this.#isOpen = true;
  }

  /** Call when a card has turned up late. */
  carryOn() {
    const more = this.#isOpen && this.attempt.isInPlay ? this.#automatic([]) : [];
    if (!more.length) return;
    this.#made.at(-1)?.push(...more);
    this.#act(more);
    this.#isOpen = true;
  }

  undo() {
    if (!this.canUndo) return;
    const turn = this.#made.pop() ?? this.attempt.line.slice(-1);
    this.#undone.push(turn);
    this.#act(turn.map(() => "undo"));
  }

  redo() {
    const turn = this.canRedo && this.#undone.pop();
    if (!turn) return;
    this.#made.push(turn);
    this.#act(turn);
  }

  /** Redo can walk the old line again, so a slip of the finger loses nothing. */
  restart() {
    if (this.canUndo) this.#goBack(0, ["restart"]);
  }

  /** @param {number} length how many of the line's moves to keep */
  undoTo(length) {
    if (this.canUndo) this.#goBack(length, Array(this.attempt.line.length - length).fill("undo"));
  }

  /**
   * @param {number} length
   * @param {string[]} actions
   */
  #goBack(length, actions) {
    this.#undone.push(...this.attempt.line.slice(length).map((move) => [move]).reverse());
    this.#made = [];
    this.#act(actions);
  }

  /** Call when the attempt has changed: turns mean nothing on a line that came from elsewhere. */
  check() {
    if (this.attempt.version !== this.#version) this.forget();
  }

  forget() {
    this.#version = this.attempt.version;
    this.#isOpen = false;
    this.#made = [];
    this.#undone = [];
  }

  /** @param {string[]} actions */
  #act(actions) {
    this.#isOpen = false;
    this.#version = this.attempt.version + actions.length;
    this.send(actions);
  }

  /** @param {string[]} moves */
  #automatic(moves) {
    const { game, board: before, returns } = this.attempt;
    const returned = moves.map((move) => move.split("-")[0]).filter((card) => card !== "draw" && isHome(before, card));
    const board = moves.reduce((position, move) => play(game, position, move), before);
    const finish = settings.autoFinish && !returned.length ? finishingMoves(game, board) : [];
    if (finish.length || !settings.autoPlay) return finish;
    return safeMoves(game, board, new Set([...returns, ...returned]));
  }
}
