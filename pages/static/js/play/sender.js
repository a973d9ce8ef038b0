// Sends an attempt's pending actions to the server: pipelined on the socket, or else over HTTP.
// Sending twice is safe, as the server skips what it has already applied at that version.
import { ApiError, api, onApiError } from "../lib/api.js";
import { MAX_BATCH } from "./lines.js";
import { unsentResume } from "./pending-pause.js";
import { isSignedOut } from "./signed-out.js";

/** @import { AttemptReply, ServerFrame, Snapshot } from "api-types" */
/** @import { Attempt, Outcome } from "./attempt.js" */
/** @import { Socket } from "../lib/socket.js" */

/**
 * @typedef {object} SenderListener
 * @property {(error: ApiError | null) => void} onState the error that keeps actions from being sent, if any
 * @property {(error: ApiError) => void} onRefusal the pending actions were dropped
 */

const RETRY_MS = 1500;
const SIGNED_OUT_RETRY_MS = 5000;

/**
 * Such a refusal needs no message, as the next snapshot shows what became of the game.
 * @param {ApiError} error
 */
export const isOutdated = (error) => error.is("version_conflict", "attempt_over");

export class MoveSender {
  /** @type {"down" | "syncing" | "ready"} */
  #socketState = "down";
  /** @type {Outcome[]} where each unanswered frame leads */
  #inFlight = [];
  /** @type {number | undefined} while a snapshot is wanted, the version that was confirmed when it was asked for */
  #askedAt;
  #isFetching = false;
  #isAwaitingCookie = false;
  #retry = 0;
  /** Rises when pending actions are dropped, so that a late reply to them is ignored. */
  #epoch = 0;

  /**
   * @param {Attempt} attempt
   * @param {Socket} socket
   * @param {SenderListener} listener
   */
  constructor(attempt, socket, listener) {
    this.attempt = attempt;
    this.socket = socket;
    this.listener = listener;
    socket.listen({ onFrame: (frame) => this.receive(frame), onDown: () => this.#onSocketDown() });
    attempt.addEventListener("conflict", () => this.resync());
  }

  flush() {
    if (this.#socketState === "down") this.#sendOverHttp();
    if (this.#socketState !== "ready" || !this.#hasMovesToSend) return;
    let version = Math.max(this.#inFlight.at(-1)?.version ?? 0, this.attempt.confirmed.version);
    while (version < this.attempt.version) {
      const moves = this.#batchFrom(version);
      this.socket.send({ type: "moves", version, moves });
      version += moves.length;
      this.#inFlight.push(this.attempt.outcomeAt(version));
    }
  }

  /** Asks for the server's whole state. */
  resync() {
    this.#askedAt ??= this.attempt.confirmed.version;
    if (this.#socketState === "down") return this.flush();
    if (this.#socketState === "ready") this.socket.send({ type: "sync" });
    this.#socketState = "syncing";
  }

  /** @param {ServerFrame} frame */
  receive(frame) {
    if (frame.type === "attempt" && "line" in frame.attempt) {
      this.#socketState = "ready";
      this.#inFlight = [];
      this.listener.onState(null);
      this.#applySnapshot(frame.attempt);
      this.flush();
    } else if (frame.type === "attempt" && this.#socketState === "ready") {
      const sent = this.#inFlight.shift();
      if (sent) this.#applyReply(sent, frame.attempt);
    } else if (frame.type === "error") {
      const error = new ApiError(frame.error);
      if (isSignedOut(error)) this.#awaitNewCookie();
      else if (error.isTemporary) this.#retryLater(error);
      // While syncing, further refusals only follow from the first one.
      else if (this.#socketState === "ready") this.#handleRefusal(error);
    }
  }

  /** Moves wait for an unsent resume, or the server would count the whole pause as play. */
  get #hasMovesToSend() {
    return this.attempt.pending.length > 0 && !unsentResume(this.attempt);
  }

  /** @param {number} version */
  #batchFrom(version) {
    const start = version - this.attempt.confirmed.version;
    return this.attempt.pending.slice(start, start + MAX_BATCH);
  }

  /** @param {Snapshot} snapshot */
  #applySnapshot(snapshot) {
    const askedAt = this.#askedAt;
    this.#askedAt = undefined;
    // If it is older than the version we had when asking, the game was rolled back, as when a backup is restored.
    const hasGoneBack = askedAt !== undefined && snapshot.version < askedAt;
    // Otherwise an old snapshot is only outdated by an HTTP reply or another tab.
    if (snapshot.version < this.attempt.confirmed.version && !hasGoneBack) this.resync();
    else this.attempt.adopt(snapshot);
  }

  /**
   * @param {Outcome} sent
   * @param {AttemptReply} reply
   */
  #applyReply(sent, reply) {
    this.attempt.confirm(sent, reply);
    if (reply.version > this.attempt.version) this.resync();
  }

  /** @param {ApiError} error */
  #handleRefusal(error) {
    if (!isOutdated(error)) {
      this.#epoch += 1;
      this.attempt.dropPending();
      this.listener.onRefusal(error);
    }
    this.resync();
  }

  /** @param {ApiError} error a temporary one, so the pending actions are kept */
  #retryLater(error) {
    if (this.#socketState === "ready") this.#socketState = "syncing";
    this.listener.onState(error);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(
      () => {
        if (this.#socketState === "syncing") this.socket.send({ type: "sync" });
        else this.flush();
      },
      Math.max(isSignedOut(error) ? SIGNED_OUT_RETRY_MS : RETRY_MS, error.retryAfterMs),
    );
  }

  /** Another tab may be signing in at this moment, so this waits and then tries over HTTP. */
  #awaitNewCookie() {
    this.#isAwaitingCookie = true;
    setTimeout(() => {
      this.#isAwaitingCookie = false;
      this.flush();
    }, RETRY_MS);
    this.socket.reopen();
  }

  #onSocketDown() {
    this.#socketState = "down";
    this.resync();
  }

  async #sendOverHttp() {
    if (this.#isFetching || this.#isAwaitingCookie || !(this.#hasMovesToSend || this.#askedAt !== undefined)) return;
    this.#isFetching = true;
    const epoch = this.#epoch;
    const { id, version } = this.attempt.confirmed;
    const moves = this.#askedAt === undefined ? this.#batchFrom(version) : [];
    const sent = this.attempt.outcomeAt(version + moves.length);
    /** Once the socket is back, it resends everything and its replies are the ones that count. */
    const isCurrent = () => {
      this.#isFetching = false;
      return epoch === this.#epoch && this.#socketState === "down";
    };
    const request = moves.length
      ? api("POST", `/attempts/${id}/moves`, { version, moves })
      : api("GET", `/attempts/${id}`);
    await request.then(
      (reply) => {
        if (isCurrent()) {
          this.listener.onState(null);
          if (!moves.length) this.#applySnapshot(/** @type {Snapshot} */ (reply));
          else this.#applyReply(sent, reply);
        }
        this.flush();
      },
      onApiError((error) => {
        if (!isCurrent()) this.flush();
        else if (error.isTemporary || isSignedOut(error)) this.#retryLater(error);
        else this.#handleRefusal(error);
      }),
    );
  }
}
