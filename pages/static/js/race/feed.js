// The latest state of this page's race, and who the viewer is in it.
import { ApiError, api, ignoreApiError, onApiError } from "../lib/api.js";
import { Feed } from "../lib/feed.js";
import { seatOf } from "./racers.js";

/** @import { Race, ServerFrame, Snapshot } from "api-types" */

/**
 * @typedef {object} RaceListener
 * @property {(race: Race, before: Race | undefined) => void} onRace
 * @property {(snapshot: Snapshot, frame?: ServerFrame) => void} onCards
 * @property {() => boolean} hasCards
 * @property {(error: ApiError) => void} onError
 */

const POLL_MS = 1000;
const MAX_DELAY_MS = 2000;

export class RaceFeed extends Feed {
  /** @type {Race | undefined} */
  race;
  /** @type {string | null} whose page this is: a racer stays that, even once they are signed out */
  myId = null;
  #lastReceivedAt = Date.now();
  /** The server's clock minus the device's, which keeps running while the device sleeps. */
  #skew = -Infinity;

  /**
   * @param {string} id
   * @param {RaceListener} listener
   */
  constructor(id, listener) {
    super({
      path: `/races/${id}`,
      stateFrame: "race",
      onFrame: (frame) => this.#receive(frame),
      load: () => this.#load().catch(onApiError((error) => this.isLive || listener.onError(error))),
      pollMs: POLL_MS,
      // A racer in another tab still counts as present, and is told when the race starts.
      pollsWhenHidden: true,
    });
    this.id = id;
    this.listener = listener;
    addEventListener("pagehide", () => this.#leaveQueue());
  }

  /** On the server's clock. */
  get now() {
    return Date.now() + this.#skew;
  }

  get silentForMs() {
    return this.isLive ? 0 : Date.now() - this.#lastReceivedAt;
  }

  get mine() {
    return this.race && seatOf(this.race, this.myId);
  }

  /** The error to show if this browser is no longer signed in as the racer. */
  get signedOut() {
    if (!this.race || this.race.viewer === this.myId) return null;
    return new ApiError({ code: this.race.viewer ? "not_found" : "not_authenticated", message: "" });
  }

  /** @param {Race} race */
  update(race) {
    const before = this.race;
    if (before && race.now < before.now) return;
    this.race = race;
    this.id = race.id;
    this.#lastReceivedAt = Date.now();
    if (!this.mine || seatOf(race, race.viewer)) this.myId = race.viewer;
    // Network delay makes the offset look smaller, so keep the largest, unless the device's clock was changed.
    const reading = Date.parse(race.now) - Date.now();
    if (reading > this.#skew || reading < this.#skew - MAX_DELAY_MS) this.#skew = reading;
    this.listener.onRace(race, before);
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#lastReceivedAt = Date.now();
    if (frame.type === "race") this.update(frame.race);
    if (frame.type === "attempt" && "line" in frame.attempt && !this.listener.hasCards())
      this.listener.onCards(frame.attempt, frame);
  }

  async #load() {
    const race = await api("GET", `/races/${this.id}`);
    this.update(race);
    if (race.attempt && !this.listener.hasCards()) this.listener.onCards(await api("GET", `/attempts/${race.attempt}`));
  }

  /** A page that has been left, or is kept behind the Back button, holds no place in the queue. */
  #leaveQueue() {
    const isQueued = this.race?.kind === "quick" && this.race.status === "waiting";
    if (isQueued && !this.isLive) api("POST", `/races/${this.id}/leave`).catch(ignoreApiError);
    this.socket?.reopen();
  }
}
