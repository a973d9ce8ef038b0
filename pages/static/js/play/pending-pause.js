// A pause, or its end, on its way to the server. These functions are pure.
// The server counts a pause only if the resume arrives before the next move, so the resume is sent first.

/** @import { State } from "./attempt.js" */

/**
 * @typedef {object} Resume the moment at which the cards were uncovered
 * @property {number} at by this device's clock
 * @property {number} elapsedMs where the game's clock had stopped, which tells one pause from the next
 * @property {number} pausedMs how long the game had been paused in all
 *
 * @typedef {object} PendingPause the player's last press of Pause or Resume
 * @property {boolean} isPaused
 * @property {number} version
 * @property {number} at
 * @property {Resume} [resume] this press, or an earlier one that has yet to be sent
 * @property {boolean} [isAnswered]
 *
 * @typedef {{action: "pause" | "resume", body: object}} PauseRequest
 */

/**
 * The resume that moves must wait for, if the server still has the clock stopped.
 * @param {State} state
 */
export function unsentResume({ confirmed, pendingPause }) {
  const resume = pendingPause?.isAnswered ? undefined : pendingPause?.resume;
  return confirmed.paused && confirmed.elapsed_ms === resume?.elapsedMs ? resume : undefined;
}

/**
 * @param {State} state
 * @param {boolean} isPaused
 * @param {number} now
 * @returns {PendingPause}
 */
export function pressPause(state, isPaused, now) {
  const { confirmed, pending, clockZero, pendingPause } = state;
  const sinceConfirmed = confirmed.paused ? Math.max(0, now - clockZero - confirmed.elapsed_ms) : 0;
  const resume = { at: now, elapsedMs: confirmed.elapsed_ms, pausedMs: confirmed.paused_ms + sinceConfirmed };
  return {
    isPaused,
    version: confirmed.version + pending.length,
    at: Math.max(now, (pendingPause?.at ?? 0) + 1),
    resume: unsentResume(state) ?? (isPaused ? undefined : resume),
  };
}

/**
 * @param {State} state
 * @returns {PauseRequest | undefined} what can be sent now: a pause waits for the moves before it
 */
export function nextPauseRequest(state) {
  const { confirmed, pending, pendingPause: press } = state;
  if (!press || press.isAnswered || confirmed.status !== "playing") return undefined;
  const isNext = !pending.length && press.version === confirmed.version;
  if (unsentResume(state) || (isNext && !press.isPaused)) {
    return { action: "resume", body: { paused_ms: press.resume?.pausedMs } };
  }
  return isNext ? { action: "pause", body: { version: press.version } } : undefined;
}
