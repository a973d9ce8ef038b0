// Sends what a closed table left unsent. A table that is open may send it too: twice is safe.
import { ApiError, api, onApiError } from "../lib/api.js";
import { currentPlayer } from "../lib/current-player.js";
import { MAX_BATCH } from "./lines.js";
import { versionOf } from "./merge.js";
import { nextPauseRequest } from "./pending-pause.js";
import { isSignedOut } from "./signed-out.js";
import { readGame, writeGame } from "./store.js";

/** @import { Snapshot } from "api-types" */
/** @import { State } from "./attempt.js" */
/** @import { Stored } from "./store.js" */

/**
 * "late" moves came after the game's end. "refused" ones are kept, for the table to sort out.
 * @typedef {"sent" | "won" | "late" | "refused" | "signed-out" | "waiting"} Outcome
 */

/**
 * @param {Stored} game
 * @returns {Promise<{outcome: Outcome, retryAfterMs?: number}>}
 */
export async function deliver(game) {
  try {
    const isTaken = await send(game);
    const snapshot = await api("GET", `/attempts/${game.confirmed.id}`);
    if (!isTaken && snapshot.status === "playing") return { outcome: "refused" };
    saveAsSent(game, snapshot);
    return { outcome: !isTaken ? "late" : snapshot.status === "won" ? "won" : "sent" };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isTemporary) return { outcome: "waiting", retryAfterMs: error.retryAfterMs };
    return { outcome: isSignedOut(error) ? "signed-out" : "refused" };
  }
}

/**
 * In the order in which it was played: a resume, the moves, and then a pause.
 * @param {Stored} game
 * @returns {Promise<boolean>} whether the server holds the moves
 */
async function send(game) {
  const { confirmed, pending } = game;
  if (nextPauseRequest(game)?.action === "resume") await sendPause(game);
  for (let start = 0; start < pending.length; start += MAX_BATCH) {
    const batch = { version: confirmed.version + start, moves: pending.slice(start, start + MAX_BATCH) };
    if (!(await isAccepted(api("POST", `/attempts/${confirmed.id}/moves`, batch)))) return false;
  }
  const sent = { ...game, confirmed: { ...confirmed, version: versionOf(game), paused: false }, pending: [] };
  if (game.pendingPause?.isPaused) await sendPause(sent);
  return true;
}

/** @param {State} state */
async function sendPause(state) {
  const request = nextPauseRequest(state);
  if (request) await isAccepted(api("POST", `/attempts/${state.confirmed.id}/${request.action}`, request.body));
}

/**
 * False if the request is refused for good. Throws if it may work later.
 * @param {Promise<unknown>} request
 */
const isAccepted = (request) =>
  request.then(
    () => true,
    onApiError((error) => {
      if (error.isTemporary || isSignedOut(error)) throw error;
      return false;
    }),
  );

/**
 * @param {Stored} game
 * @param {Snapshot} confirmed
 */
function saveAsSent(game, confirmed) {
  // A table has saved it since, and carries on from here.
  if (readGame("game", confirmed.id)?.savedAt !== game.savedAt) return;
  const pendingPause = game.pendingPause && { ...game.pendingPause, isAnswered: true };
  const clockZero = Date.now() - confirmed.elapsed_ms;
  writeGame({ ...game, confirmed, pending: [], clockZero, pendingPause, player: currentPlayer() });
}
