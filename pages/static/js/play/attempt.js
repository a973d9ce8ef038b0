// An attempt as the player sees it: what the server has confirmed, then what it has yet to.
import { cardsInPlay, faceDownCards, isHome, isKnown, isWon } from "../engine/board.js";
import { play } from "../engine/rules.js";
import { pause } from "../lib/dom.js";
import { isRewind, lineAfter, remainingAt, sharedLength, startsWith } from "./lines.js";
import { Memory } from "./memory.js";
import { hasSamePauses, lineOf, merge, saidAt, versionOf, withLaterClock } from "./merge.js";
import { pressPause, unsentResume } from "./pending-pause.js";

/** @import { Game } from "../engine/declaration.js" */
/** @import { Board } from "../engine/board.js" */
/** @import { Faces } from "./memory.js" */
/** @import { PendingPause } from "./pending-pause.js" */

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
 * @property {string} started_at
 * @property {number} elapsed_ms
 * @property {boolean} [paused] a game that an earlier version saved has neither of these
 * @property {number} [paused_ms]
 * @property {boolean} first
 * @property {boolean} assisted
 * @property {boolean} voided
 * @property {string | null} league
 * @property {string | null} notice
 * @property {Board} board
 *
 * @typedef {Reply & {deal: Board, line: string[], revealed?: Faces}} Snapshot
 * @typedef {{version: number, undos: number, line: string[]}} Outcome where some actions lead
 * @typedef {{confirmed: Snapshot, pending: string[], clockZero: number, pendingPause?: PendingPause}} State
 * @typedef {State & {faces?: Faces}} Saved
 */

const SENDING_CHECK_MS = 40;
const SENDING_PATIENCE_MS = 6000;
const REMEMBERED_STATES = 200;

/** @type {(version: number, line: string[]) => string} */
const stateOf = (version, line) => `${version} ${line}`;

/** Fires "change"; and before it "fork", if the pending actions have given way to another line. */
export class Attempt extends EventTarget {
  /** @type {string[]} */
  line = [];
  /** @type {string[][]} lines that the player made and the game did not take, until they choose */
  discardedLines = [];
  /** The deadline has passed by this browser's reckoning, though the server has yet to say so. */
  isTimeUp = false;
  /** @type {Set<string>} states lately shown, which are no news if another tab still holds them */
  #shown = new Set();
  /** @type {Board[]} the deal, then the board after each move of the line */
  #boards = [];

  /**
   * @param {Game} game
   * @param {Saved} saved
   */
  constructor(game, { confirmed, pending, clockZero, faces, pendingPause }) {
    super();
    this.game = game;
    this.confirmed = confirmed;
    this.pending = pending;
    this.clockZero = clockZero;
    this.pendingPause = pendingPause;
    this.memory = new Memory(confirmed.deal);
    this.memory.learn(faces);
    this.#predict();
  }

  /** @type {(game: Game, snapshot: Snapshot) => Attempt} */
  static from = (game, snapshot) =>
    new Attempt(game, { confirmed: snapshot, pending: [], clockZero: Date.now() - snapshot.elapsed_ms });

  /** @returns {State} */
  get state() {
    const { confirmed, pending, clockZero, pendingPause } = this;
    return { confirmed, pending, clockZero, pendingPause };
  }

  get board() {
    return this.#boards[this.line.length];
  }

  /** Whether a card has been uncovered that only the server can name. */
  get awaitsFace() {
    const faceDown = faceDownCards(this.board);
    return cardsInPlay(this.board).some((card) => card && !isKnown(card) && !faceDown.includes(card));
  }

  /** @param {string[]} line */
  boardAfter(line) {
    return this.#boardsAlong(line)[line.length];
  }

  /**
   * Reuses those of the table's own line, unless a face has been learnt since.
   * @param {string[]} line
   */
  #boardsAlong(line) {
    const shared = this.#boards[0] === this.memory.deal ? sharedLength(line, this.line) : 0;
    const boards = [this.memory.deal, ...this.#boards.slice(1, shared + 1)];
    for (let index = shared; index < line.length; index += 1) boards.push(play(this.game, boards[index], line[index]));
    return boards;
  }

  get version() {
    return versionOf(this);
  }

  get undos() {
    return this.confirmed.undos + this.pending.filter(isRewind).length;
  }

  /** In play, or paused. */
  get isOpen() {
    return this.confirmed.status === "playing" && !this.isTimeUp && !isWon(this.board);
  }

  get isInPlay() {
    return this.isOpen && !this.isPaused;
  }

  /** Pause or Resume, as last pressed, until the server answers or a move overrules it. */
  get unansweredPause() {
    const press = this.pendingPause;
    return press && !press.isAnswered && press.version === this.version && this.isOpen ? press : undefined;
  }

  get isPaused() {
    if (this.unansweredPause) return this.unansweredPause.isPaused;
    return Boolean(this.confirmed.paused) && !this.pending.length;
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.pendingPause = pressPause(this.state, isPaused, Date.now());
    this.#changed();
  }

  /**
   * @param {PendingPause} press
   * @param {Reply} [reply] none if it was refused
   */
  settlePause(press, reply) {
    if (reply) Object.assign(this, withLaterClock(this.state, reply, Date.now() - reply.elapsed_ms));
    // The answer to a resume that went first leaves the pause still to be sent.
    const isAnswered = !reply || reply.paused === press.isPaused;
    if (press.at === this.pendingPause?.at) this.pendingPause = { ...press, resume: undefined, isAnswered };
    this.#changed();
  }

  /** For show only: the server's clock is the one that counts. */
  get elapsedMs() {
    const { status, paused, elapsed_ms: elapsed } = this.confirmed;
    const resume = unsentResume(this.state);
    if (resume) return elapsed + Date.now() - resume.at;
    return status === "playing" && !paused ? Date.now() - this.clockZero : elapsed;
  }

  /** Whether the game ended without moves that were made here. */
  get hasLostMoves() {
    return this.confirmed.status !== "playing" && this.discardedLines.length > 0;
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
   * @param {number} version one that the pending actions pass through
   * @returns {Outcome}
   */
  outcomeAt(version) {
    const actions = this.pending.slice(0, version - this.confirmed.version);
    const undos = this.confirmed.undos + actions.filter(isRewind).length;
    return { version, undos, line: lineAfter(this.confirmed.line, actions) };
  }

  /**
   * The server holds the actions that led to `sent`. The reply may be further on, from another tab.
   * @param {Outcome} sent
   * @param {Reply} reply
   */
  confirm(sent, reply) {
    const mayTell = !this.memory.isComplete && reply.version === sent.version;
    const hasLearnt = mayTell && this.memory.learnFrom(this.boardAfter(sent.line), reply.board);
    if (sent.version <= this.confirmed.version) return void (hasLearnt && this.#changed());
    // A slow reply makes the start seem later than it was, so the earliest estimate is the best.
    this.clockZero = Math.min(
      hasSamePauses(reply, this.confirmed) ? this.clockZero : Infinity,
      Date.now() - reply.elapsed_ms,
    );
    this.#moveTo({ ...this.confirmed, paused: false, ...(reply.version === sent.version && reply), ...sent });
  }

  /**
   * Takes the server's whole state.
   * @param {Snapshot} snapshot
   */
  adopt(snapshot) {
    const { confirmed } = this;
    const isSameTurn = snapshot.status === "playing" && snapshot.version === confirmed.version;
    // It was overtaken by the answer to a pause.
    if (isSameTurn && saidAt(snapshot) < saidAt(confirmed) && !hasSamePauses(snapshot, confirmed))
      return this.#changed();
    this.clockZero = Date.now() - snapshot.elapsed_ms;
    this.#moveTo(snapshot);
  }

  /**
   * Takes in what another tab has saved.
   * @param {Saved} theirs
   * @returns {boolean} whether the two had gone different ways
   */
  join(theirs) {
    const [mine, theirState] = [this.state, stateOf(versionOf(theirs), lineOf(theirs))];
    const { merged, discarded } = merge(mine, theirs, this.#shown.has(theirState));
    const hasLearnt = this.memory.learn(theirs.faces);
    this.#shown.add(theirState);
    Object.assign(this, merged);
    if (discarded) this.#fork(discarded);
    if (hasLearnt || merged !== mine) this.#changed();
    return Boolean(discarded);
  }

  /** @param {string[][]} lines */
  setDiscardedLines(lines) {
    this.discardedLines = lines;
    this.#changed();
  }

  /** @param {Snapshot} confirmed */
  #moveTo(confirmed) {
    const hasMore = this.pending.length > 0 || confirmed.version < this.confirmed.version;
    const rest = hasMore ? remainingAt(this.confirmed, this.pending, confirmed) : [];
    this.confirmed = confirmed;
    this.pending = (confirmed.status === "playing" && rest) || [];
    if (this.pending.length !== rest?.length) this.#fork(this.line);
    this.#changed();
  }

  /** @param {string[]} line */
  #fork(line) {
    this.discardedLines = [line, ...this.discardedLines.filter((other) => !startsWith(line, other))];
    this.#predict();
    this.dispatchEvent(new Event("fork"));
  }

  /** @param {Reply} reply of any version, since par belongs to the deal */
  learnPar({ par, par_is_proven, difficulty }) {
    this.confirmed = { ...this.confirmed, par, par_is_proven, difficulty };
    this.#changed();
  }

  /** @returns {Promise<boolean>} whether the server came to hold every action in good time */
  async untilSent() {
    const deadline = performance.now() + SENDING_PATIENCE_MS;
    while (this.pending.length && performance.now() < deadline) await pause(SENDING_CHECK_MS);
    return !this.pending.length;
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
    const line = lineOf(this);
    this.memory.learn(this.confirmed.revealed ?? faceDownCards(this.confirmed.deal));
    this.#boards = this.#boardsAlong(line);
    this.line = line;
    // Nothing is lost of a line that the table's own passes through.
    const elsewhere = this.discardedLines.filter((other) => !startsWith(line, other));
    if (elsewhere.length < this.discardedLines.length) this.discardedLines = elsewhere;
    this.#shown.add(stateOf(this.version, line));
    if (this.#shown.size > REMEMBERED_STATES) this.#shown.delete([...this.#shown][0]);
  }
}
