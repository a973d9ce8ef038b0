// Carries an attempt's pending actions to the server: pipelined on the socket, or else over HTTP.
// Sending twice is safe, as the server skips what it has already applied at that version.
import { ApiError, api, onApiError } from "../lib/api.js";
import { MAX_BATCH } from "./lines.js";
import { unsentResume } from "./pending-pause.js";
import { isSignedOut } from "./signed-out.js";

/** @import { Attempt, Outcome, Reply, Snapshot } from "./attempt.js" */
/** @import { Socket } from "./socket.js" */

/**
 * @typedef {object} LinkListener
 * @property {(trouble: ApiError | null) => void} onState what keeps actions from the server, if anything
 * @property {(error: ApiError) => void} onRefusal the pending actions were dropped
 */

const RETRY_MS = 1500;
const SIGNED_OUT_RETRY_MS = 5000;
/** The snapshot that follows one of these shows what became of the game. */
const OVERTAKEN = ["version_conflict", "attempt_over"];

export class Link {
  /** @type {"down" | "syncing" | "ready"} */
  #socketState = "down";
  /** @type {Outcome[]} where each unanswered frame leads */
  #inFlight = [];
  /** @type {number | undefined} while a snapshot is wanted, the version that was confirmed when it was asked for */
  #askedAt;
  #isFetching = false;
  #isPaused = false;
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
    attempt.addEventListener("fork", () => this.resync());
  }

  flush() {
    if (this.#socketState === "down") this.#overHttp();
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

  /** @param {any} frame */
  hear(frame) {
    if (frame.type === "attempt" && frame.attempt.line) {
      this.#socketState = "ready";
      this.#inFlight = [];
      this.listener.onState(null);
      this.#takeSnapshot(frame.attempt);
      this.flush();
    } else if (frame.type === "attempt" && this.#socketState === "ready") {
      const sent = this.#inFlight.shift();
      if (sent) this.#takeReply(sent, frame.attempt);
    } else if (frame.type === "error") {
      const error = new ApiError(frame.error);
      if (isSignedOut(error)) this.#awaitNewCookie();
      else if (error.isPassing) this.#waitOut(error);
      // While syncing, refusals are only the echo of the first one.
      else if (this.#socketState === "ready") this.#takeRefusal(error);
    }
  }

  /** A move that overtook a resume would have the whole pause counted as play. */
  get #hasMovesToSend() {
    return this.attempt.pending.length > 0 && !unsentResume(this.attempt);
  }

  /** @param {number} version */
  #batchFrom(version) {
    const start = version - this.attempt.confirmed.version;
    return this.attempt.pending.slice(start, start + MAX_BATCH);
  }

  /** @param {Snapshot} snapshot */
  #takeSnapshot(snapshot) {
    const askedAt = this.#askedAt;
    this.#askedAt = undefined;
    // Older than it was before we asked, the game has really gone back, as when a backup is restored.
    const hasGoneBack = askedAt !== undefined && snapshot.version < askedAt;
    // Otherwise an old snapshot was only overtaken, by a reply over HTTP or by another tab.
    if (snapshot.version < this.attempt.confirmed.version && !hasGoneBack) this.resync();
    else this.attempt.adopt(snapshot);
  }

  /**
   * @param {Outcome} sent
   * @param {Reply} reply
   */
  #takeReply(sent, reply) {
    this.attempt.confirm(sent, reply);
    if (reply.version > this.attempt.version) this.resync();
  }

  /** @param {ApiError} error */
  #takeRefusal(error) {
    if (!OVERTAKEN.includes(error.code)) {
      this.#epoch += 1;
      this.attempt.dropPending();
      this.listener.onRefusal(error);
    }
    this.resync();
  }

  /** @param {ApiError} error one that may pass, so the pending actions are kept */
  #waitOut(error) {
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

  /** Another tab may be signing in at this moment, so HTTP has the last word, once that has had time. */
  #awaitNewCookie() {
    this.#isPaused = true;
    setTimeout(() => {
      this.#isPaused = false;
      this.flush();
    }, RETRY_MS);
    this.socket.reopen();
  }

  #loseSocket() {
    this.#socketState = "down";
    this.resync();
  }

  async #overHttp() {
    if (this.#isFetching || this.#isPaused || !(this.#hasMovesToSend || this.#askedAt !== undefined)) return;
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
          if (moves.length) this.#takeReply(sent, reply);
          else this.#takeSnapshot(reply);
        }
        this.flush();
      },
      onApiError((error) => {
        if (!isCurrent()) this.flush();
        else if (error.isPassing || isSignedOut(error)) this.#waitOut(error);
        else this.#takeRefusal(error);
      }),
    );
  }
}
