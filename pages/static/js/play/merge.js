// Makes one state of two tabs' states of a game. These functions are pure, and return
// the state that they were given if there is nothing new.
import { lineAfter, remainingAt, startsWith } from "./lines.js";

/** @import { Reply, State } from "./attempt.js" */
/** @import { PendingPause } from "./pending-pause.js" */

/** @typedef {{merged: State, discarded?: string[]}} Merge `discarded` is a line that had to give way */

/** @type {(state: State) => number} */
export const versionOf = ({ confirmed, pending }) => confirmed.version + pending.length;

/** @type {(state: State) => string[]} */
export const lineOf = ({ confirmed, pending }) => lineAfter(confirmed.line, pending);

/** @type {(reply: Reply) => number} when the server said it, in ms since the start */
export const saidAt = (reply) => reply.elapsed_ms + (reply.paused_ms ?? 0);

/** @type {(one: Reply, other: Reply) => boolean} */
export const hasSamePauses = (one, other) =>
  !one.paused === !other.paused && (one.paused_ms ?? 0) === (other.paused_ms ?? 0);

/**
 * @param {State} mine
 * @param {State} theirs
 * @param {boolean} wasShown whether this tab has shown their line already, so that it is no news
 * @returns {Merge}
 */
export function merge(mine, theirs, wasShown) {
  const merged = withLaterPress(withLaterClock(mine, theirs.confirmed, theirs.clockZero), theirs.pendingPause);
  return wasShown || mine.confirmed.status !== "playing" ? { merged } : mergeLines(merged, theirs);
}

/**
 * A pause changes no version, so only the time tells which word on it is the later.
 * @param {State} state
 * @param {Reply} reply
 * @param {number} clockZero by that reply
 * @returns {State}
 */
export function withLaterClock(state, reply, clockZero) {
  const { confirmed } = state;
  if (confirmed.status !== "playing" || reply.version !== confirmed.version) return state;
  if (saidAt(reply) < saidAt(confirmed) || hasSamePauses(reply, confirmed)) return state;
  const { paused, paused_ms, elapsed_ms } = reply;
  return { ...state, confirmed: { ...confirmed, paused, paused_ms, elapsed_ms }, clockZero };
}

/**
 * @param {State} state
 * @param {PendingPause | undefined} theirs
 * @returns {State}
 */
function withLaterPress(state, theirs) {
  const mine = state.pendingPause;
  if (!theirs) return state;
  const isLater = !mine || theirs.at > mine.at || (theirs.at === mine.at && theirs.isAnswered && !mine.isAnswered);
  return isLater ? { ...state, pendingPause: theirs } : state;
}

/**
 * @param {State} mine
 * @param {State} theirs
 * @returns {Merge}
 */
function mergeLines(mine, theirs) {
  const isBehind = theirs.confirmed.version > mine.confirmed.version;
  const { confirmed } = isBehind ? theirs : mine;
  const clockZero = hasSamePauses(confirmed, mine.confirmed) ? mine.clockZero : theirs.clockZero;
  // A tab takes in our actions before it saves, so one that is past them has dealt with them.
  const isPassed = isBehind && confirmed.version >= versionOf(mine);
  const myRest = isPassed ? [] : remainingAt(mine.confirmed, mine.pending, confirmed);
  const theirRest = theirs.pending.length ? remainingAt(theirs.confirmed, theirs.pending, confirmed) : [];
  const keepsMine = !theirRest || Boolean(myRest && outranks(myRest, theirRest));
  const [kept, left] = keepsMine ? [myRest ?? [], theirRest] : [theirRest, myRest];
  const merged = { ...mine, confirmed, clockZero, pending: kept };
  return left && startsWith(kept, left) ? { merged } : { merged, discarded: lineOf(keepsMine ? theirs : mine) };
}

/** @type {(one: string[], other: string[]) => boolean} by a rule that gives both tabs the same answer */
const outranks = (one, other) =>
  one.length === other.length ? String(one) > String(other) : one.length > other.length;
