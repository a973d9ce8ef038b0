// An attempt as the player sees it: what the server has confirmed, then what it has yet to.
import { cardsInPlay, faceDownCards, isHome, isKnown, isWon } from "../engine/board.js";
import { play } from "../engine/rules.js";
import { pause } from "../lib/dom.js";
import { isRewind, lineAfter, remainingAt, sharedLength, startsWith } from "./lines.js";
import { Memory } from "./memory.js";

/** @import { Game } from "../engine/declaration.js" */
/** @import { Board } from "../engine/board.js" */
/** @import { Faces } from "./memory.js" */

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
 * @property {boolean} stuck
 * @property {boolean} first
 * @property {boolean} assisted
 * @property {boolean} voided
 * @property {string | null} league
 * @property {string | null} notice
 * @property {Board} board
 *
 * @typedef {Reply & {deal: Board, line: string[], revealed?: Faces}} Snapshot
 * @typedef {{version: number, undos: number, line: string[]}} Outcome where some actions lead
 * @typedef {{isPaused: boolean, version: number, at: number, isAnswered?: boolean}} PauseWish the player's last, which a move overrules
 * @typedef {{confirmed: Snapshot, pending: string[], clockZero: number, faces?: Faces, lastWish?: PauseWish}} Saved
 */

const SENDING_CHECK_MS = 40;
const SENDING_PATIENCE_MS = 6000;
const REMEMBERED_STATES = 200;

/** @type {(version: number, line: string[]) => string} */
const stateOf = (version, line) => `${version} ${line}`;

/** @type {(reply: Reply) => number} when the server said it, in ms since the start */
const saidAt = (reply) => reply.elapsed_ms + (reply.paused_ms ?? 0);

/** @type {(one: Reply, other: Reply) => boolean} */
const hasSamePauses = (one, other) => !one.paused === !other.paused && (one.paused_ms ?? 0) === (other.paused_ms ?? 0);

/** Fires "change"; and before it "fork", if the pending actions have given way to another line. */
export class Attempt extends EventTarget {
  /** @type {string[]} */
  line = [];
  /** @type {string[][]} lines that the player made and the game did not take, until they choose */
  asides = [];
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
  constructor(game, { confirmed, pending, clockZero, faces, lastWish }) {
    super();
    this.game = game;
    this.confirmed = confirmed;
    this.pending = pending;
    this.clockZero = clockZero;
    this.lastWish = lastWish;
    this.memory = new Memory(confirmed.deal);
    this.memory.learn(faces);
    this.#predict();
  }

  /** @type {(game: Game, snapshot: Snapshot) => Attempt} */
  static from = (game, snapshot) =>
    new Attempt(game, { confirmed: snapshot, pending: [], clockZero: Date.now() - snapshot.elapsed_ms });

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
    return this.confirmed.version + this.pending.length;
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

  /** A pause, or its end, that the server has yet to answer. */
  get pauseWish() {
    const wish = this.lastWish;
    return wish && !wish.isAnswered && wish.version === this.version && this.isOpen ? wish : undefined;
  }

  get isPaused() {
    return this.pauseWish?.isPaused ?? (Boolean(this.confirmed.paused) && !this.pending.length);
  }

  /** @param {boolean} isPaused */
  wishPaused(isPaused) {
    this.lastWish = { isPaused, version: this.version, at: Math.max(Date.now(), (this.lastWish?.at ?? 0) + 1) };
    this.#changed();
  }

  /**
   * @param {PauseWish} wish
   * @param {Reply} [reply] none if it was refused
   */
  settlePause(wish, reply) {
    if (reply) this.#followClock(reply, Date.now() - reply.elapsed_ms);
    if (wish.at === this.lastWish?.at) this.lastWish = { ...wish, isAnswered: true };
    this.#changed();
  }

  /**
   * A pause changes no version, so only the time tells which word on it is the later.
   * @param {Reply} reply
   * @param {number} clockZero by that reply
   * @returns {boolean} whether it was news
   */
  #followClock(reply, clockZero) {
    const { confirmed } = this;
    if (confirmed.status !== "playing" || reply.version !== confirmed.version) return false;
    if (saidAt(reply) < saidAt(confirmed) || hasSamePauses(reply, confirmed)) return false;
    this.confirmed = { ...confirmed, paused: reply.paused, paused_ms: reply.paused_ms, elapsed_ms: reply.elapsed_ms };
    this.clockZero = clockZero;
    return true;
  }

  /**
   * @param {PauseWish | undefined} theirs another tab's
   * @returns {boolean} whether it was news
   */
  #followWish(theirs) {
    const mine = this.lastWish;
    const isNews = theirs && (!mine || theirs.at > mine.at || (theirs.at === mine.at && theirs.isAnswered && !mine.isAnswered));
    if (isNews) this.lastWish = theirs;
    return Boolean(isNews);
  }

  /** For show only: the server's clock is the one that counts. */
  get elapsedMs() {
    return this.confirmed.status === "playing" && !this.confirmed.paused ? Date.now() - this.clockZero : this.confirmed.elapsed_ms;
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
    this.clockZero = Math.min(hasSamePauses(reply, this.confirmed) ? this.clockZero : Infinity, Date.now() - reply.elapsed_ms);
    this.#moveTo({ ...this.confirmed, stuck: false, paused: false, ...(reply.version === sent.version && reply), ...sent });
  }

  /**
   * Takes the server's whole state.
   * @param {Snapshot} snapshot
   */
  adopt(snapshot) {
    const { confirmed } = this;
    const isSameTurn = snapshot.status === "playing" && snapshot.version === confirmed.version;
    // It was overtaken by the answer to a pause.
    if (isSameTurn && saidAt(snapshot) < saidAt(confirmed) && !hasSamePauses(snapshot, confirmed)) return this.#changed();
    this.clockZero = Date.now() - snapshot.elapsed_ms;
    this.#moveTo(snapshot);
  }

  /**
   * Takes in what another tab has saved.
   * @param {Saved} theirs
   * @returns {boolean} whether the two had gone different ways
   */
  join(theirs) {
    const news = [this.memory.learn(theirs.faces), this.#followClock(theirs.confirmed, theirs.clockZero), this.#followWish(theirs.lastWish)];
    if (news.some(Boolean)) this.#changed();
    const theirLine = lineAfter(theirs.confirmed.line, theirs.pending);
    const isNews = !this.#shown.has(stateOf(theirs.confirmed.version + theirs.pending.length, theirLine));
    if (!isNews || this.confirmed.status !== "playing") return false;
    const confirmed = theirs.confirmed.version > this.confirmed.version ? theirs.confirmed : this.confirmed;
    /** @param {Saved} saved @param {boolean} isPassed */
    const rest = (saved, isPassed) => (isPassed ? [] : remainingAt(saved.confirmed, saved.pending, confirmed));
    // A tab takes in our actions before it saves, so one that is past them has dealt with them.
    const mine = rest(this, theirs.confirmed.version >= this.version && confirmed !== this.confirmed);
    const other = rest(theirs, !theirs.pending.length);
    // By a rule that gives both tabs the same answer.
    const keepsMine = !other || Boolean(mine && (mine.length - other.length || Number(String(mine) > String(other))) > 0);
    const [kept, left] = keepsMine ? [mine ?? [], other] : [other, mine];
    const hasForked = !left || !startsWith(kept, left);
    this.#shown.add(stateOf(theirs.confirmed.version + theirs.pending.length, theirLine));
    if (!hasSamePauses(confirmed, this.confirmed)) this.clockZero = theirs.clockZero;
    this.confirmed = confirmed;
    this.pending = kept;
    if (hasForked) this.#fork(keepsMine ? theirLine : this.line);
    this.#changed();
    return hasForked;
  }

  /** @param {string[][]} asides */
  setAside(asides) {
    this.asides = asides;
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
    this.asides = [line, ...this.asides.filter((aside) => !startsWith(line, aside))];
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
    const line = lineAfter(this.confirmed.line, this.pending);
    this.memory.learn(this.confirmed.revealed ?? faceDownCards(this.confirmed.deal));
    this.#boards = this.#boardsAlong(line);
    this.line = line;
    // Nothing is lost of a line that the table's own passes through.
    if (this.asides.some((aside) => startsWith(line, aside))) this.asides = this.asides.filter((aside) => !startsWith(line, aside));
    this.#shown.add(stateOf(this.version, line));
    if (this.#shown.size > REMEMBERED_STATES) this.#shown.delete([...this.#shown][0]);
  }
}
