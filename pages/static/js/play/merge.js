// Merges two tabs' states of one game. These functions are pure, and return
// the state that they were given if there is nothing new.
import { lineAfter, remainingAt, startsWith } from "./lines.js";

/** @import { AttemptReply } from "api-types" */
/** @import { State } from "./attempt.js" */
/** @import { PendingPause } from "./pending-pause.js" */

/** @typedef {{merged: State, discarded?: string[]}} Merge `discarded` is the line that lost a conflict */

/** @type {(state: State) => number} */
export const versionOf = ({ confirmed, pending }) => confirmed.version + pending.length;

/** @type {(state: State) => string[]} */
export const lineOf = ({ confirmed, pending }) => lineAfter(confirmed.line, pending);

/** @type {(reply: AttemptReply) => number} when the server said it, in ms since the start */
export const replyTime = (reply) => reply.elapsed_ms + reply.paused_ms;

/** @type {(one: AttemptReply, other: AttemptReply) => boolean} */
export const hasSamePauses = (one, other) => one.paused === other.paused && one.paused_ms === other.paused_ms;

/**
 * @param {State} mine
 * @param {State} theirs
 * @param {boolean} wasShown whether this tab has shown their line already
 * @returns {Merge}
 */
export function merge(mine, theirs, wasShown) {
  const merged = withLaterPress(withLaterClock(mine, theirs.confirmed, theirs.clockZero), theirs.pendingPause);
  return wasShown || mine.confirmed.status !== "playing" ? { merged } : mergeLines(merged, theirs);
}

/**
 * A pause changes no version, so only the time tells which reply is the later.
 * @param {State} state
 * @param {AttemptReply} reply
 * @param {number} clockZero by that reply
 * @returns {State}
 */
export function withLaterClock(state, reply, clockZero) {
  const { confirmed } = state;
  if (confirmed.status !== "playing" || reply.version !== confirmed.version) return state;
  if (replyTime(reply) < replyTime(confirmed) || hasSamePauses(reply, confirmed)) return state;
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
  // A tab merges our actions before it saves, so one that is past them has handled them.
  const isPassed = isBehind && confirmed.version >= versionOf(mine);
  const myRest = isPassed ? [] : remainingAt(mine.confirmed, mine.pending, confirmed);
  const theirRest = theirs.pending.length ? remainingAt(theirs.confirmed, theirs.pending, confirmed) : [];
  const keepsMine = !theirRest || Boolean(myRest && isPreferred(myRest, theirRest));
  const [kept, left] = keepsMine ? [myRest ?? [], theirRest] : [theirRest, myRest];
  const merged = { ...mine, confirmed, clockZero, pending: kept };
  return left && startsWith(kept, left) ? { merged } : { merged, discarded: lineOf(keepsMine ? theirs : mine) };
}

/** @type {(one: string[], other: string[]) => boolean} by a rule that gives both tabs the same answer */
const isPreferred = (one, other) =>
  one.length === other.length ? String(one) > String(other) : one.length > other.length;
