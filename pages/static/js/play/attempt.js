// An attempt as the player sees it: what the server has confirmed, then what it has yet to.
import { isHome, isWon, play } from "../engine/rules.js";

/** @import { Board, Game } from "../engine/rules.js" */

/**
 * @typedef {object} Reply the server's word on an attempt
 * @property {string} id
 * @property {string} mode
 * @property {"playing" | "won" | "resigned" | "expired"} status
 * @property {string | null} date
 * @property {string | null} seed
 * @property {number | null} par
 * @property {boolean} par_is_proven
 * @property {number | null} difficulty
 * @property {string | null} replay
 * @property {number} version
 * @property {number} moves
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {boolean} stuck
 * @property {boolean} first
 * @property {boolean} assisted
 * @property {string | null} league
 * @property {string | null} notice
 * @property {Board} board
 *
 * @typedef {Reply & {deal: Board, line: string[]}} Snapshot
 * @typedef {{confirmed: Snapshot, pending: string[], clockZero: number}} Saved
 */

/** @param {string} action */
const isRewind = (action) => action === "undo" || action === "restart";

/**
 * @param {string[]} line
 * @param {string[]} actions
 */
function lineAfter(line, actions) {
  const after = [...line];
  for (const action of actions) {
    if (action === "undo") after.pop();
    else if (action === "restart") after.length = 0;
    else after.push(action);
  }
  return after;
}

export class Attempt extends EventTarget {
  /** @type {string[]} */
  line = [];
  /** @type {Board[]} the deal, then the board after each move of the line */
  #boards = [];

  /**
   * @param {Game} game
   * @param {Saved} saved
   */
  constructor(game, { confirmed, pending, clockZero }) {
    super();
    this.game = game;
    this.confirmed = confirmed;
    this.pending = pending;
    this.clockZero = clockZero;
    this.#predict();
  }

  /** @type {(game: Game, snapshot: Snapshot) => Attempt} */
  static from = (game, snapshot) =>
    new Attempt(game, { confirmed: snapshot, pending: [], clockZero: Date.now() - snapshot.elapsed_ms });

  get board() {
    return this.#boards[this.line.length];
  }

  get version() {
    return this.confirmed.version + this.pending.length;
  }

  get undos() {
    return this.confirmed.undos + this.pending.filter(isRewind).length;
  }

  get isInPlay() {
    return this.confirmed.status === "playing" && !isWon(this.board);
  }

  /** For show only: the server's clock is the one that counts. */
  get elapsedMs() {
    return this.confirmed.status === "playing" ? Date.now() - this.clockZero : this.confirmed.elapsed_ms;
  }

  /** The cards that the line brought back from a foundation. */
  get returns() {
    const cards = this.line.map((move) => move.split("-")[0]);
    return cards.filter((card, index) => card !== "draw" && isHome(this.#boards[index], card));
  }

  /** @param {string[]} actions legal ones */
  act(actions) {
    this.pending = [...this.pending, ...actions];
    this.#changed();
  }

  /**
   * The server holds our actions up to `version`. The reply may be further on, from another tab.
   * @param {number} version
   * @param {Reply} reply
   */
  confirm(version, reply) {
    const done = this.pending.slice(0, Math.max(0, version - this.confirmed.version));
    if (!done.length) return;
    this.pending = this.pending.slice(done.length);
    const undos = this.confirmed.undos + done.filter(isRewind).length;
    const line = lineAfter(this.confirmed.line, done);
    const news = reply.version === version ? reply : { version, undos, stuck: false };
    this.confirmed = { ...this.confirmed, ...news, line };
    // A slow reply makes the start seem later than it was, so the earliest estimate is the best.
    this.clockZero = Math.min(this.clockZero, Date.now() - reply.elapsed_ms);
    this.#changed();
  }

  /**
   * Takes the server's whole state. Call only with nothing pending.
   * @param {Snapshot} snapshot
   */
  adopt(snapshot) {
    this.confirmed = snapshot;
    this.clockZero = Date.now() - snapshot.elapsed_ms;
    this.#changed();
  }

  /** @param {Reply} reply of any version, since par belongs to the deal */
  learnPar({ par, par_is_proven, difficulty }) {
    this.confirmed = { ...this.confirmed, par, par_is_proven, difficulty };
    this.#changed();
  }

  dropPending() {
    this.pending = [];
    this.#changed();
  }

  #changed() {
    this.#predict();
    this.dispatchEvent(new Event("change"));
  }

  #predict() {
    const line = lineAfter(this.confirmed.line, this.pending);
    let shared = 0;
    while (shared < line.length && line[shared] === this.line[shared]) shared += 1;
    this.#boards = [this.confirmed.deal, ...this.#boards.slice(1, shared + 1)];
    for (let index = shared; index < line.length; index += 1) {
      this.#boards.push(play(this.game, this.#boards[index], line[index]));
    }
    this.line = line;
  }
}
