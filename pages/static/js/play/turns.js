// A turn is a player's move with whatever auto-play added. Undo and redo go a turn at a time.
import { finishingMoves, safeMoves } from "../engine/assist.js";
import { isHome } from "../engine/board.js";
import { play } from "../engine/rules.js";
import { settings } from "../lib/settings.js";

/** @import { Board } from "../engine/board.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Faces } from "./memory.js" */

export class Turns {
  /** @type {string[][]} */
  #made = [];
  /** @type {string[][]} */
  #undone = [];
  #version;
  /** @type {Faces | null} those known when the last turn was made, while auto-play may still add to it */
  #openSince;

  /**
   * @param {Attempt} attempt
   * @param {(actions: string[], isAddition: boolean) => void} send
   */
  constructor(attempt, send) {
    this.attempt = attempt;
    this.send = send;
    this.#version = attempt.version;
    this.#openSince = attempt.awaitsFace ? attempt.memory.faces : null;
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
    const bringsBack = returnedBy(moves, this.attempt.board).length > 0;
    this.#act(turn);
    if (!bringsBack) this.#openSince = this.attempt.memory.faces;
  }

  /** Auto-plays after any card that has turned up since the last turn. */
  carryOn() {
    const { memory, isInPlay } = this.attempt;
    if (!this.#openSince || this.#openSince === memory.faces || !isInPlay) return;
    const more = this.#automatic([]);
    this.#made.at(-1)?.push(...more);
    if (more.length) this.#act(more, true);
    this.#openSince = memory.faces;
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
    this.#openSince = null;
    this.#made = [];
    this.#undone = [];
  }

  /** @param {string[]} actions */
  #act(actions, isAddition = false) {
    this.#openSince = null;
    this.#version = this.attempt.version + actions.length;
    this.send(actions, isAddition);
  }

  /** @param {string[]} moves */
  #automatic(moves) {
    const { game, board: before, returns } = this.attempt;
    const returned = returnedBy(moves, before);
    const board = moves.reduce((position, move) => play(game, position, move), before);
    const finish = settings.autoFinish && !returned.length ? finishingMoves(game, board) : [];
    if (finish.length || !settings.autoPlay) return finish;
    return safeMoves(game, board, new Set([...returns, ...returned]));
  }
}

/** @type {(moves: string[], board: Board) => string[]} the cards that leave a foundation */
const returnedBy = (moves, board) => moves.map((move) => move.split("-")[0]).filter((card) => card !== "draw" && isHome(board, card));
