// A WebSocket with a heartbeat, which reconnects by itself.
const PING_AFTER_MS = 5000;
const REPLY_WITHIN_MS = 4000;
const RETRY_MS = [300, 1000, 2000, 3000, 5000];

/** @import { ServerFrame } from "api-types" */

/** @typedef {{onFrame: (frame: ServerFrame) => void, onDown: () => void}} SocketListener */

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {SocketListener[]} */
  #listeners = [];
  /** @type {number | undefined} when the oldest unanswered frame was sent */
  #awaitingReplySince;
  #lastReceivedAt = 0;
  #failures = 0;
  #retry = 0;

  /** @param {string} path under /ws/v1 */
  constructor(path) {
    this.url = `${location.origin.replace(/^http/, "ws")}/ws/v1${path}`;
    setInterval(() => this.#heartbeat(), 500);
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#disconnect());
    this.#open();
  }

  /** @param {SocketListener} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {object} frame one that the server answers */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#awaitingReplySince ??= performance.now();
    this.#socket.send(JSON.stringify(frame));
  }

  /** Reconnects, with whatever cookie the browser holds by now. */
  reopen() {
    this.#disconnect();
  }

  #open() {
    clearTimeout(this.#retry);
    if (this.#socket) return;
    this.#socket = new WebSocket(this.url);
    this.#awaitingReplySince = performance.now();
    this.#socket.onclose = () => this.#disconnect();
    this.#socket.onmessage = ({ data }) => {
      this.#lastReceivedAt = performance.now();
      this.#awaitingReplySince = undefined;
      this.#failures = 0;
      const frame = JSON.parse(data);
      for (const listener of [...this.#listeners]) listener.onFrame(frame);
    };
  }

  /** Does not wait for the close: on a dead connection that can take minutes. */
  #disconnect() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Jitter, so that not everyone reconnects to a restarted server at once.
    this.#retry = setTimeout(() => this.#open(), wait * (0.75 + Math.random() / 2));
    for (const listener of this.#listeners) listener.onDown();
  }

  #heartbeat() {
    const now = performance.now();
    if (this.#awaitingReplySince !== undefined) {
      if (now - this.#awaitingReplySince > REPLY_WITHIN_MS) this.#disconnect();
    } else if (now - this.#lastReceivedAt > PING_AFTER_MS) {
      this.send({ type: "ping" });
    }
  }
}
