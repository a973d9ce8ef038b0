// Lines of play, and the actions that lead from one to another.

/** The most actions that the server takes at once. */
export const MAX_BATCH = 1000;

/** @param {string} action */
export const isRewind = (action) => action === "undo" || action === "restart";

/**
 * @param {string[]} line
 * @param {string[]} actions
 */
export function lineAfter(line, actions) {
  const after = [...line];
  for (const action of actions) {
    if (action === "undo") after.pop();
    else if (action === "restart") after.length = 0;
    else after.push(action);
  }
  return after;
}

/** @type {(a: string[], b: string[]) => number} */
export function sharedLength(a, b) {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared += 1;
  return shared;
}

/** @type {(line: string[], start: string[]) => boolean} */
export const startsWith = (line, start) => sharedLength(line, start) === start.length;

/** @type {(from: string[], to: string[]) => string[]} */
export function actionsBetween(from, to) {
  const shared = sharedLength(from, to);
  const back = shared || !from.length ? Array(from.length - shared).fill("undo") : ["restart"];
  return [...back, ...to.slice(shared)];
}

/** @typedef {{version: number, line: string[]}} Point */

/**
 * The actions that remain once the game has come from `start` to `reached`, or null if it went another way.
 * @param {Point} start
 * @param {string[]} actions
 * @param {Point} reached
 */
export function remainingAt(start, actions, reached) {
  const count = reached.version - start.version;
  if (count < 0 || count > actions.length) return null;
  return String(lineAfter(start.line, actions.slice(0, count))) === String(reached.line) ? actions.slice(count) : null;
}
