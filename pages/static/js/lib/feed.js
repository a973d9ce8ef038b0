// Keeps a page up to date: by a socket, or by polling while that is down.
import { poll } from "./poll.js";
import { Socket } from "./socket.js";

/** @import { ServerFrame } from "api-types" */

/**
 * @typedef {object} FeedOptions
 * @property {string} path the socket's, under /ws/v1
 * @property {ServerFrame["type"]} stateFrame the type of frame that carries the state, and so ends the polling
 * @property {(frame: ServerFrame) => void} onFrame
 * @property {() => Promise<unknown>} load gets the same state over HTTP
 * @property {number} pollMs
 * @property {boolean} [pollsWhenHidden]
 */

export class Feed {
  /** Whether the socket is delivering the state. */
  isLive = false;
  /** @type {Socket | undefined} */
  socket;
  #options;

  /** @param {FeedOptions} options */
  constructor(options) {
    this.#options = options;
    // A socket can die unnoticed while its tab is hidden.
    poll((hasReturned) => (hasReturned || !this.isLive) && options.load(), options.pollMs, options.pollsWhenHidden);
  }

  /** Opens the socket, unless it is open. The server accepts one only from a player. */
  connect() {
    if (this.socket) return this.socket;
    const { path, stateFrame, onFrame } = this.#options;
    this.socket = new Socket(path);
    this.socket.listen({
      onFrame: (frame) => {
        this.isLive ||= frame.type === stateFrame;
        onFrame(frame);
      },
      onDown: () => (this.isLive = false),
    });
    return this.socket;
  }
}
