// Makes moves in undo groups. A group is a player's move plus whatever auto-play added to it.
import { safeMoves } from "../engine/assist.js";
import { isHome } from "../engine/board.js";
import { plainFinish } from "../engine/finish.js";
import { play, whyIllegal } from "../engine/rules.js";
import { settings } from "../lib/settings.js";
import { readStored, writeStored } from "../lib/storage.js";
import { lineAfter } from "./lines.js";

/** @import { Board } from "api-types" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Faces } from "./known-cards.js" */

export class UndoHistory {
  /** @type {string[][]} */
  #made = [];
  /** @type {string[][]} */
  #undone = [];
  #version = 0;
  /** @type {Faces | null} those known when the last group was made, while auto-play may still add to it */
  #facesAtLastMove = null;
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
    if (attempt.awaitsFace) this.#facesAtLastMove = attempt.knownCards.faces;
  }

  get canUndo() {
    return this.attempt.isInPlay && this.attempt.line.length > 0;
  }

  /** A stored group may move a card that this tab has yet to be shown. */
  get canRedo() {
    const { game, board, isInPlay } = this.attempt;
    const group = this.#undone.at(-1);
    let position = board;
    for (const move of group ?? []) {
      if (whyIllegal(game, position, move)) return false;
      position = play(game, position, move);
    }
    return isInPlay && Boolean(group);
  }

  /** Whether a finish has begun, and waits for the next card of the stock. */
  get isFinishing() {
    return this.#isFinishing;
  }

  /** @param {string[]} moves legal ones; with none, only auto-play runs */
  make(moves) {
    const group = this.attempt.isInPlay ? [...moves, ...this.#automaticMoves(moves)] : [];
    if (!group.length) return;
    this.#made.push(group);
    this.#undone = [];
    const bringsBack = returnedBy(moves, this.attempt.board).length > 0;
    this.#act(group);
    if (!bringsBack) this.#facesAtLastMove = this.attempt.knownCards.faces;
  }

  /** Plays out a game that `plainFinish` can win, whatever the settings. */
  finish() {
    this.#isFinishing = true;
    this.#facesAtLastMove = this.attempt.knownCards.faces;
    this.make([]);
  }

  /** Auto-plays after any card that has turned up since the last group. */
  continueAutoPlay() {
    const { knownCards, isInPlay } = this.attempt;
    if (!this.#facesAtLastMove || this.#facesAtLastMove === knownCards.faces || !isInPlay) return;
    const more = this.#automaticMoves([]);
    this.#made.at(-1)?.push(...more);
    if (more.length) this.#act(more, true);
    this.#facesAtLastMove = knownCards.faces;
  }

  undo() {
    if (!this.canUndo) return;
    const group = this.#made.pop() ?? this.attempt.line.slice(-1);
    this.#undone.push(group);
    this.#isFinishing = false;
    this.#act(group.map(() => "undo"));
  }

  redo() {
    const group = this.canRedo && this.#undone.pop();
    if (!group) return;
    this.#made.push(group);
    this.#act(group);
  }

  /** Redo can replay the old line, so an accidental restart loses nothing. */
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
  resetIfChanged() {
    if (this.attempt.version !== this.#version) this.reset();
  }

  /** For a line that this page did not make: its groups are those that the browser has stored for it, if any. */
  reset() {
    const { version, line } = this.attempt;
    const stored = readStored(this.#key);
    const fits = stored?.version === version && stored.line === String(line);
    this.#made = fits ? stored.made : [];
    this.#undone = fits ? stored.undone : [];
    this.#version = version;
    this.#facesAtLastMove = null;
    this.#isFinishing = false;
  }

  get #key() {
    return `undo:${this.attempt.confirmed.id}`;
  }

  /** @param {string[]} actions */
  #act(actions, isAddition = false) {
    this.#facesAtLastMove = null;
    this.#version = this.attempt.version + actions.length;
    const line = String(lineAfter(this.attempt.line, actions));
    writeStored(this.#key, { version: this.#version, line, made: this.#made, undone: this.#undone });
    this.send(actions, isAddition);
  }

  /** @param {string[]} moves */
  #automaticMoves(moves) {
    const { game, board: before, cardsTakenBack } = this.attempt;
    const returned = returnedBy(moves, before);
    const board = moves.reduce((position, move) => play(game, position, move), before);
    const finish = returned.length ? null : plainFinish(game, board);
    const isWanted = this.#isFinishing || (settings.autoFinish && (finish?.isShortest || !this.ranksMoves));
    this.#isFinishing = Boolean(finish && isWanted);
    if (finish && isWanted) return finish.moves;
    return settings.autoPlay ? safeMoves(game, board, new Set([...cardsTakenBack, ...returned])) : [];
  }
}

/** @type {(moves: string[], board: Board) => string[]} the cards that leave a foundation */
const returnedBy = (moves, board) =>
  moves.map((move) => move.split("-")[0]).filter((card) => card !== "draw" && isHome(board, card));
