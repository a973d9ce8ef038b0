// Follows a tournament for this page: by its socket, or over HTTP without one.
import { api, onApiError } from "../lib/api.js";
import { followServerClock, serverNow } from "../lib/clock.js";
import { pause } from "../lib/dom.js";
import { Socket } from "../play/socket.js";

/** @import { ApiError } from "../lib/api.js" */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {"scheduled" | "running" | "finished" | "cancelled"} status
 * @property {number} deals
 * @property {string} starts_at
 * @property {string} ends_at
 * @property {number} duration_s
 * @property {"time" | "moves"} by
 * @property {string} league
 * @property {number | null} difficulty
 * @property {string | null} repeat
 * @property {{id: string, name: string} | null} club
 * @property {number} entrants
 * @property {string} time_zone
 * @property {string | null} club_code
 * @property {boolean} can_manage
 * @property {{status: "entered" | "left" | "removed", started: number, attempt: string | null} | null} entry
 *
 * @typedef {{deal: number, status: string, counts: boolean, elapsed_ms: number | null, moves: number | null}} Played
 * @typedef {{rank: number, player: {id: string, name: string}, wins: number, elapsed_ms: number, moves: number, home: number, games: Played[]}} Row
 * @typedef {{tournament: Tournament, count: number, me: Row | null, results: Row[]}} State
 */

const [POLL_MS, POLL_WHEN_OVER_MS] = [3000, 10_000];
const TOP = 12;
/** The socket's frames can be about this old. */
const FRAME_AGE_MS = 1500;

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/**
 * All that the server writes into a page, where the page's script does not draw it.
 * @param {State} state
 */
function writtenFrom({ tournament, count, me, results }) {
  const { status, entry, entrants, ...lasting } = tournament;
  const rows = [me, ...results].map((row) => row && { ...row, games: null });
  const outcome = isOver(tournament) && [status, entry, entrants, count, rows];
  // No page names the creator, and a socket may know the site by another address.
  return JSON.stringify([{ ...lasting, url: null, creator: null }, outcome]);
}

export class TournamentFeed {
  /** @type {ApiError | null} what keeps news from this page */
  trouble = null;
  /** @type {Socket | undefined} */
  #socket;
  #isSocketUp = false;
  #distrustsUntil = 0;
  #asked = 0;
  #written;

  /**
   * @param {State} state as the page was rendered with
   * @param {() => void} onNews
   */
  constructor(state, onNews) {
    this.state = state;
    this.#written = writtenFrom(state);
    this.path = `/tournaments/${state.tournament.id}`;
    this.onNews = onNews;
    followServerClock();
    document.addEventListener("visibilitychange", () => document.hidden || this.#fetch());
    this.#poll();
  }

  /** Whether it has begun. The clock is quicker to say so than the server. */
  get hasStarted() {
    const { status, starts_at: start } = this.state.tournament;
    return status !== "scheduled" || serverNow() >= Date.parse(start);
  }

  /** To its start, and then to its end. */
  get msLeft() {
    const { starts_at: start, ends_at: end } = this.state.tournament;
    return Math.max(0, Date.parse(this.hasStarted ? end : start) - serverNow());
  }

  /** Whether the viewer may no longer see it. */
  get isGone() {
    return this.trouble?.code === "not_found";
  }

  /** Whether the page must be loaded again, to tell the present. */
  get isPageOutdated() {
    return this.isGone || writtenFrom(this.state) !== this.#written;
  }

  /** Only a player can have a socket. */
  connect() {
    if (this.#socket) return;
    this.#socket = new Socket(this.path);
    this.#socket.listen({ onFrame: (frame) => this.#hear(frame), onDown: () => (this.#isSocketUp = false) });
  }

  /** After the viewer has changed something, which a frame on its way would undo. */
  refresh() {
    this.#distrustsUntil = performance.now() + FRAME_AGE_MS;
    setTimeout(() => this.#socket?.send({ type: "sync" }), FRAME_AGE_MS);
    return this.#fetch();
  }

  /** @param {any} frame */
  #hear(frame) {
    if (frame.type === "error") this.#fetch();
    if (frame.type !== "standings") return;
    this.#isSocketUp = true;
    if (performance.now() < this.#distrustsUntil) return;
    this.#asked += 1;
    this.#take(frame, null);
  }

  /**
   * @param {State} state
   * @param {ApiError | null} trouble
   */
  #take(state, trouble) {
    this.state = state;
    this.trouble = trouble;
    this.onNews();
  }

  async #poll() {
    for (;;) {
      await pause(isOver(this.state.tournament) ? POLL_WHEN_OVER_MS : POLL_MS);
      if (!this.#isSocketUp && !document.hidden) await this.#fetch();
    }
  }

  #fetch() {
    const ticket = ++this.#asked;
    return Promise.all([api("GET", this.path), api("GET", `${this.path}/standings?limit=${TOP}`)]).then(
      ([tournament, standings]) => ticket === this.#asked && this.#take({ ...standings, tournament }, null),
      onApiError((error) => ticket === this.#asked && this.#take(this.state, error)),
    );
  }
}
