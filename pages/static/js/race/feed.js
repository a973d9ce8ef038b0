// Follows a race for this page: by its socket, or over HTTP while that is down.
import { ApiError, api, onApiError } from "../lib/api.js";
import { pause } from "../lib/dom.js";
import { Socket } from "../play/socket.js";
import { seatOf } from "./racers.js";

/** @import { Snapshot } from "../play/attempt.js" */
/** @import { Race } from "./racers.js" */

/**
 * @typedef {object} FeedListener
 * @property {(race: Race, before: Race | undefined) => void} onRace
 * @property {(snapshot: Snapshot, frame?: object) => void} onCards
 * @property {() => boolean} hasCards
 * @property {(error: ApiError) => void} onUnheard
 */

const POLL_MS = 1000;
const LONGEST_DELAY_MS = 2000;

export class RaceFeed {
  /** @type {Race | undefined} */
  race;
  /** @type {string | null} whose page this is: a racer stays that, even once they are signed out */
  myId = null;
  #isSocketUp = false;
  #heardAt = Date.now();
  /** The server's clock minus the device's, which unlike the page's own runs on while it sleeps. */
  #skew = -Infinity;

  /**
   * @param {string} id
   * @param {FeedListener} listener
   */
  constructor(id, listener) {
    this.id = id;
    this.listener = listener;
    this.socket = new Socket(`/races/${id}`);
    this.socket.listen({ onFrame: (frame) => this.#hear(frame), onDown: () => (this.#isSocketUp = false) });
    addEventListener("pagehide", () => this.#hangUp());
    this.#poll();
  }

  /** On the server's clock. */
  get now() {
    return Date.now() + this.#skew;
  }

  get silentForMs() {
    return this.#isSocketUp ? 0 : Date.now() - this.#heardAt;
  }

  get mine() {
    return this.race && seatOf(this.race, this.myId);
  }

  /** Why the server no longer takes this browser for the racer, if it does not. */
  get signedOut() {
    if (!this.race || this.race.viewer === this.myId) return null;
    return new ApiError({ code: this.race.viewer ? "not_found" : "not_authenticated", message: "" });
  }

  /** @param {Race} race */
  take(race) {
    const before = this.race;
    if (before && race.now < before.now) return;
    this.race = race;
    this.id = race.id;
    this.#heardAt = Date.now();
    if (!this.mine || seatOf(race, race.viewer)) this.myId = race.viewer;
    // Delay only lowers a reading, so the highest is best, unless the device's clock has been set.
    const reading = Date.parse(race.now) - Date.now();
    if (reading > this.#skew || reading < this.#skew - LONGEST_DELAY_MS) this.#skew = reading;
    this.listener.onRace(race, before);
  }

  /** @param {any} frame */
  #hear(frame) {
    this.#heardAt = Date.now();
    if (frame.type === "race") {
      this.#isSocketUp = true;
      this.take(frame.race);
    } else if (frame.type === "attempt" && !this.listener.hasCards()) {
      this.listener.onCards(frame.attempt, frame);
    }
  }

  async #poll() {
    for (;;) {
      await pause(POLL_MS);
      if (!this.#isSocketUp) await this.#fetch().catch(onApiError(this.listener.onUnheard));
    }
  }

  async #fetch() {
    const { hasCards, onCards } = this.listener;
    const race = await api("GET", `/races/${this.id}`);
    this.take(race);
    const snapshot = race.attempt && !hasCards() && (await api("GET", `/attempts/${race.attempt}`));
    if (snapshot && !hasCards()) onCards(snapshot);
  }

  /** A page that has been left, or is kept behind the Back button, holds no place in the queue. */
  #hangUp() {
    const isQueued = this.race?.kind === "quick" && this.race.status === "waiting";
    if (isQueued && !this.#isSocketUp) api("POST", `/races/${this.id}/leave`).catch(onApiError(() => {}));
    this.socket.reopen();
  }
}
