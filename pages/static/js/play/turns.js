// A turn is a player's move with whatever auto-play added. Undo and redo go a turn at a time.
import { safeMoves } from "../engine/assist.js";
import { isHome } from "../engine/board.js";
import { plainFinish } from "../engine/finish.js";
import { play, whyIllegal } from "../engine/rules.js";
import { settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { lineAfter } from "./lines.js";

/** @import { Board } from "../engine/board.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Faces } from "./memory.js" */

export class Turns {
  /** @type {string[][]} */
  #made = [];
  /** @type {string[][]} */
  #undone = [];
  #version = 0;
  /** @type {Faces | null} those known when the last turn was made, while auto-play may still add to it */
  #openSince = null;
  #isFinishing = false;

  /**
   * @param {Attempt} attempt
   * @param {(actions: string[], isAddition: boolean) => void} send
   * @param {boolean} ranksMoves if so, a finish that may not be the shortest waits to be asked for
   */
  constructor(attempt, send, ranksMoves) {
    this.attempt = attempt;
    this.send = send;
    this.ranksMoves = ranksMoves;
    this.reset();
    if (attempt.awaitsFace) this.#openSince = attempt.memory.faces;
  }

  get canUndo() {
    return this.attempt.isInPlay && this.attempt.line.length > 0;
  }

  /** A stored turn may move a card that this tab has yet to be shown. */
  get canRedo() {
    const { game, board, isInPlay } = this.attempt;
    const turn = this.#undone.at(-1);
    let position = board;
    for (const move of turn ?? []) {
      if (whyIllegal(game, position, move)) return false;
      position = play(game, position, move);
    }
    return isInPlay && Boolean(turn);
  }

  /** Whether a finish has begun, and waits for the next card of the stock. */
  get isFinishing() {
    return this.#isFinishing;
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

  /** Plays out a game that plainly wins, whatever the settings. */
  finish() {
    this.#isFinishing = true;
    this.#openSince = this.attempt.memory.faces;
    this.make([]);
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
    this.#isFinishing = false;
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
    this.#undone.push(
      ...this.attempt.line
        .slice(length)
        .map((move) => [move])
        .reverse(),
    );
    this.#made = [];
    this.#isFinishing = false;
    this.#act(actions);
  }

  /** Call when the attempt has changed. */
  check() {
    if (this.attempt.version !== this.#version) this.reset();
  }

  /** For a line that this page did not make: its turns are those that the browser has stored for it, if any. */
  reset() {
    const { version, line } = this.attempt;
    const stored = recall(this.#key);
    const fits = stored?.version === version && stored.line === String(line);
    this.#made = fits ? stored.made : [];
    this.#undone = fits ? stored.undone : [];
    this.#version = version;
    this.#openSince = null;
    this.#isFinishing = false;
  }

  get #key() {
    return `turns:${this.attempt.confirmed.id}`;
  }

  /** @param {string[]} actions */
  #act(actions, isAddition = false) {
    this.#openSince = null;
    this.#version = this.attempt.version + actions.length;
    const line = String(lineAfter(this.attempt.line, actions));
    remember(this.#key, { version: this.#version, line, made: this.#made, undone: this.#undone });
    this.send(actions, isAddition);
  }

  /** @param {string[]} moves */
  #automatic(moves) {
    const { game, board: before, returns } = this.attempt;
    const returned = returnedBy(moves, before);
    const board = moves.reduce((position, move) => play(game, position, move), before);
    const finish = returned.length ? null : plainFinish(game, board);
    const isWanted = this.#isFinishing || (settings.autoFinish && (finish?.isShortest || !this.ranksMoves));
    this.#isFinishing = Boolean(finish && isWanted);
    if (finish && isWanted) return finish.moves;
    return settings.autoPlay ? safeMoves(game, board, new Set([...returns, ...returned])) : [];
  }
}

/** @type {(moves: string[], board: Board) => string[]} the cards that leave a foundation */
const returnedBy = (moves, board) =>
  moves.map((move) => move.split("-")[0]).filter((card) => card !== "draw" && isHome(board, card));
