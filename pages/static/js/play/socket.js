// A WebSocket that notices when it has gone silent, and comes back by itself.
const PING_AFTER_MS = 5000;
const REPLY_WITHIN_MS = 4000;
const RETRY_MS = [300, 1000, 2000, 3000, 5000];

/** @typedef {{onFrame: (frame: any) => void, onDown: () => void}} SocketListener */

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {SocketListener[]} */
  #listeners = [];
  /** @type {number | undefined} when the server began to owe us a frame */
  #owedSince;
  #heardAt = 0;
  #failures = 0;
  #retry = 0;

  /** @param {string} path under /ws/v1 */
  constructor(path) {
    this.url = `${location.origin.replace(/^http/, "ws")}/ws/v1${path}`;
    setInterval(() => this.#beat(), 500);
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#abandon());
    this.#open();
  }

  /** @param {SocketListener} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {object} frame one that the server answers */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#owedSince ??= performance.now();
    this.#socket.send(JSON.stringify(frame));
  }

  /** With whatever cookie the browser holds by now. */
  reopen() {
    this.#abandon();
  }

  #open() {
    clearTimeout(this.#retry);
    if (this.#socket) return;
    this.#socket = new WebSocket(this.url);
    this.#owedSince = performance.now();
    this.#socket.onclose = () => this.#abandon();
    this.#socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#owedSince = undefined;
      this.#failures = 0;
      const frame = JSON.parse(data);
      for (const listener of [...this.#listeners]) listener.onFrame(frame);
    };
  }

  /** Does not wait for the close: on a dead link that can take minutes. */
  #abandon() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#retry = setTimeout(() => this.#open(), wait * (0.75 + Math.random() / 2));
    for (const listener of this.#listeners) listener.onDown();
  }

  #beat() {
    const now = performance.now();
    if (this.#owedSince !== undefined) {
      if (now - this.#owedSince > REPLY_WITHIN_MS) this.#abandon();
    } else if (now - this.#heardAt > PING_AFTER_MS) {
      this.send({ type: "ping" });
    }
  }
}
