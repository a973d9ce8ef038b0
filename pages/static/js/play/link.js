// Carries an attempt's pending actions to the server: pipelined on the socket, or else over HTTP.
// Sending twice is safe, as the server skips what it has already applied at that version.
import { ApiError, api, onApiError } from "../lib/api.js";

/** @import { Attempt, Reply, Snapshot } from "./attempt.js" */
/** @import { Socket } from "./socket.js" */

/**
 * @typedef {object} LinkListener
 * @property {(isConnected: boolean) => void} onState
 * @property {(error: ApiError) => void} onRefusal the pending actions were dropped
 * @property {(error: ApiError) => void} onGone the attempt is not, or no longer, this player's
 */

const MAX_BATCH = 1000;
const RETRY_MS = 1500;

export class Link {
  /** @type {"down" | "syncing" | "ready"} */
  #socketState = "down";
  /** @type {number[]} the version that each unanswered frame leads to */
  #inFlight = [];
  #needsSnapshot = false;
  #isFetching = false;
  #retry = 0;
  /** Rises when pending actions are dropped, so that a late reply to them is ignored. */
  #epoch = 0;

  /**
   * @param {Attempt} attempt
   * @param {Socket} socket
   * @param {LinkListener} listener
   */
  constructor(attempt, socket, listener) {
    this.attempt = attempt;
    this.socket = socket;
    this.listener = listener;
    socket.listen({ onFrame: (frame) => this.hear(frame), onDown: () => this.#loseSocket() });
  }

  flush() {
    if (this.#socketState === "down") this.#overHttp();
    if (this.#socketState !== "ready") return;
    let version = Math.max(this.#inFlight.at(-1) ?? 0, this.attempt.confirmed.version);
    while (version < this.attempt.version) {
      const moves = this.#batchFrom(version);
      this.socket.send({ type: "moves", version, moves });
      version += moves.length;
      this.#inFlight.push(version);
    }
  }

  /** Asks for the server's whole state. */
  resync() {
    this.#needsSnapshot = true;
    if (this.#socketState === "down") return this.flush();
    if (this.#socketState === "ready") this.socket.send({ type: "sync" });
    this.#socketState = "syncing";
  }

  /** @param {any} frame */
  hear(frame) {
    if (frame.type === "attempt" && frame.attempt.line) {
      this.#socketState = "ready";
      this.#inFlight = [];
      this.listener.onState(true);
      this.#takeSnapshot(frame.attempt);
      this.flush();
    } else if (frame.type === "attempt" && this.#socketState === "ready") {
      this.#takeReply(this.#inFlight.shift() ?? 0, frame.attempt);
    } else if (frame.type === "error") {
      const error = new ApiError(frame.error);
      if (error.isPassing) this.#waitOut(error);
      // While syncing, refusals are only the echo of the first one.
      else if (this.#socketState === "ready") this.#takeRefusal(error);
    }
  }

  /** @param {number} version */
  #batchFrom(version) {
    const start = version - this.attempt.confirmed.version;
    return this.attempt.pending.slice(start, start + MAX_BATCH);
  }

  /** @param {Snapshot} snapshot */
  #takeSnapshot(snapshot) {
    const wasAskedFor = this.#needsSnapshot;
    this.#needsSnapshot = false;
    // Pending actions go to the server first, which alone can say whether they still fit.
    if (this.attempt.pending.length) return;
    // A new socket's first frame can be older than a reply that came over HTTP meanwhile.
    if (snapshot.version < this.attempt.confirmed.version && !wasAskedFor) this.resync();
    else this.attempt.adopt(snapshot);
  }

  /**
   * @param {number} version
   * @param {Reply} reply
   */
  #takeReply(version, reply) {
    this.attempt.confirm(version, reply);
    if (reply.version > this.attempt.version) this.resync();
  }

  /** @param {ApiError} error */
  #takeRefusal(error) {
    if (["not_found", "not_authenticated"].includes(error.code)) {
      this.socket.close();
      this.listener.onGone(error);
      return;
    }
    this.#epoch += 1;
    this.attempt.dropPending();
    this.listener.onRefusal(error);
    this.resync();
  }

  /** @param {ApiError} error one that may pass, so the pending actions are kept */
  #waitOut(error) {
    if (this.#socketState === "ready") this.#socketState = "syncing";
    this.listener.onState(false);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      if (this.#socketState === "syncing") this.socket.send({ type: "sync" });
      else this.flush();
    }, Math.max(RETRY_MS, error.retryAfterMs));
  }

  #loseSocket() {
    this.#socketState = "down";
    this.resync();
  }

  async #overHttp() {
    if (this.#isFetching || !(this.attempt.pending.length || this.#needsSnapshot)) return;
    this.#isFetching = true;
    const epoch = this.#epoch;
    const { id, version } = this.attempt.confirmed;
    const moves = this.#batchFrom(version);
    /** Once the socket is back, it resends everything and its replies are the ones that count. */
    const isCurrent = () => {
      this.#isFetching = false;
      return epoch === this.#epoch && this.#socketState === "down";
    };
    const request = moves.length ? api("POST", `/attempts/${id}/moves`, { version, moves }) : api("GET", `/attempts/${id}`);
    await request.then(
      (reply) => {
        if (isCurrent()) {
          this.listener.onState(true);
          if (moves.length) this.#takeReply(version + moves.length, reply);
          else this.#takeSnapshot(reply);
        }
        this.flush();
      },
      onApiError((error) => {
        if (!isCurrent()) this.flush();
        else if (error.isPassing) this.#waitOut(error);
        else if (error.code === "csrf_failed") this.listener.onGone(error);
        else this.#takeRefusal(error);
      }),
    );
  }
}
