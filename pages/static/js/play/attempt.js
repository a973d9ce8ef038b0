// An attempt as the player sees it: the state that the server has confirmed, plus the pending actions.
import { cardsInPlay, faceDownCards, isHome, isKnown, isWon } from "../engine/board.js";
import { play } from "../engine/rules.js";
import { sleep } from "../lib/dom.js";
import { KnownCards } from "./known-cards.js";
import { isRewind, lineAfter, remainingAt, sharedLength, startsWith } from "./lines.js";
import { hasSamePauses, lineOf, merge, replyTime, versionOf, withLaterClock } from "./merge.js";
import { pressPause, unsentResume } from "./pending-pause.js";

/** @import { AttemptReply, Board, Game, Snapshot } from "api-types" */
/** @import { Faces } from "./known-cards.js" */
/** @import { PendingPause } from "./pending-pause.js" */

/**
 * @typedef {{version: number, undos: number, line: string[]}} Outcome where some actions lead
 * @typedef {{confirmed: Snapshot, pending: string[], clockZero: number, pendingPause?: PendingPause}} State
 *   `clockZero` is the device's time at which the game's clock read 0.
 * @typedef {State & {faces?: Faces}} Saved
 */

const SENDING_CHECK_MS = 40;
const SENDING_TIMEOUT_MS = 6000;
const MAX_SHOWN_STATES = 200;

/** @type {(version: number, line: string[]) => string} */
const stateOf = (version, line) => `${version} ${line}`;

/** Fires "change"; and before it "conflict", if the pending actions were discarded for another line. */
export class Attempt extends EventTarget {
  /** @type {string[]} */
  line = [];
  /** @type {string[][]} lines that lost a conflict, kept until the player chooses */
  discardedLines = [];
  /** The deadline has passed by this browser's clock, though the server has not confirmed it. */
  isTimeUp = false;
  /** @type {Set<string>} recently shown states, which are ignored if another tab still holds them */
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
    this.knownCards = new KnownCards(confirmed.deal);
    this.knownCards.learn(faces);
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

  /** Whether a face-down card has been turned up that the server has not yet identified. */
  get awaitsFace() {
    const faceDown = faceDownCards(this.board);
    return cardsInPlay(this.board).some((card) => card && !isKnown(card) && !faceDown.includes(card));
  }

  /** @param {string[]} line */
  boardAfter(line) {
    return this.#boardsAlong(line)[line.length];
  }

  /**
   * Reuses the boards of the current line, unless a face has been learnt since.
   * @param {string[]} line
   */
  #boardsAlong(line) {
    const shared = this.#boards[0] === this.knownCards.deal ? sharedLength(line, this.line) : 0;
    const boards = [this.knownCards.deal, ...this.#boards.slice(1, shared + 1)];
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
    return this.confirmed.paused && !this.pending.length;
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.pendingPause = pressPause(this.state, isPaused, Date.now());
    this.#changed();
  }

  /**
   * @param {PendingPause} press
   * @param {AttemptReply} [reply] none if it was refused
   */
  settlePause(press, reply) {
    if (reply) Object.assign(this, withLaterClock(this.state, reply, Date.now() - reply.elapsed_ms));
    // The answer to a resume that went first leaves the pause still to be sent.
    const isAnswered = !reply || reply.paused === press.isPaused;
    if (press.at === this.pendingPause?.at) this.pendingPause = { ...press, resume: undefined, isAnswered };
    this.#changed();
  }

  /** For display only: the server's clock is the one that counts. */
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
  get cardsTakenBack() {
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
   * @param {AttemptReply} reply
   */
  confirm(sent, reply) {
    const mayRevealFaces = !this.knownCards.isComplete && reply.version === sent.version;
    const hasNewFaces = mayRevealFaces && this.knownCards.learnFrom(this.boardAfter(sent.line), reply.board);
    if (sent.version <= this.confirmed.version) return void (hasNewFaces && this.#changed());
    // A slow reply makes the start seem later than it was, so the earliest estimate is the best.
    this.clockZero = Math.min(
      hasSamePauses(reply, this.confirmed) ? this.clockZero : Infinity,
      Date.now() - reply.elapsed_ms,
    );
    this.#moveTo({ ...this.confirmed, paused: false, ...(reply.version === sent.version && reply), ...sent });
  }

  /**
   * Replaces the confirmed state.
   * @param {Snapshot} snapshot
   */
  adopt(snapshot) {
    const { confirmed } = this;
    const isSameVersion = snapshot.status === "playing" && snapshot.version === confirmed.version;
    // The reply to a pause is newer than this snapshot.
    if (isSameVersion && replyTime(snapshot) < replyTime(confirmed) && !hasSamePauses(snapshot, confirmed))
      return this.#changed();
    this.clockZero = Date.now() - snapshot.elapsed_ms;
    this.#moveTo(snapshot);
  }

  /**
   * Merges what another tab has saved.
   * @param {Saved} theirs
   * @returns {boolean} whether the two lines were in conflict
   */
  mergeSaved(theirs) {
    const [mine, theirState] = [this.state, stateOf(versionOf(theirs), lineOf(theirs))];
    const { merged, discarded } = merge(mine, theirs, this.#shown.has(theirState));
    const hasNewFaces = this.knownCards.learn(theirs.faces);
    this.#shown.add(theirState);
    Object.assign(this, merged);
    if (discarded) this.#discard(discarded);
    if (hasNewFaces || merged !== mine) this.#changed();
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
    if (this.pending.length !== rest?.length) this.#discard(this.line);
    this.#changed();
  }

  /** @param {string[]} line */
  #discard(line) {
    this.discardedLines = [line, ...this.discardedLines.filter((other) => !startsWith(line, other))];
    this.#predict();
    this.dispatchEvent(new Event("conflict"));
  }

  /** @param {AttemptReply} reply of any version, since par belongs to the deal */
  learnPar({ par, par_is_proven, difficulty }) {
    this.confirmed = { ...this.confirmed, par, par_is_proven, difficulty };
    this.#changed();
  }

  /** @returns {Promise<boolean>} whether every action was confirmed before the timeout */
  async untilSent() {
    const deadline = performance.now() + SENDING_TIMEOUT_MS;
    while (this.pending.length && performance.now() < deadline) await sleep(SENDING_CHECK_MS);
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
    this.knownCards.learn(this.confirmed.revealed ?? faceDownCards(this.confirmed.deal));
    this.#boards = this.#boardsAlong(line);
    this.line = line;
    // A discarded line that the current one begins with is no longer in conflict.
    const stillDiscarded = this.discardedLines.filter((other) => !startsWith(line, other));
    if (stillDiscarded.length < this.discardedLines.length) this.discardedLines = stillDiscarded;
    this.#shown.add(stateOf(this.version, line));
    if (this.#shown.size > MAX_SHOWN_STATES) this.#shown.delete([...this.#shown][0]);
  }
}
