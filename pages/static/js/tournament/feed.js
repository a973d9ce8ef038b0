// The latest state of this page's tournament.
import { api, onApiError } from "../lib/api.js";
import { followServerClock, serverNow } from "../lib/clock.js";
import { Feed } from "../lib/feed.js";

/** @import { ServerFrame, Tournament, TournamentState } from "api-types" */
/** @import { ApiError } from "../lib/api.js" */

const [POLL_MS, POLL_WHEN_OVER_MS] = [3000, 10_000];
const TOP = 12;
/** The socket's frames can be about this old. */
const FRAME_AGE_MS = 1500;

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/**
 * The facts that only the server renders. If one changes, the page must be reloaded.
 * @param {TournamentState} state
 */
function serverRenderedFacts({ tournament, count, me, results }) {
  const { status, entry, entrants, ...lasting } = tournament;
  const rows = [me, ...results].map((row) => row && { ...row, games: null });
  const outcome = isOver(tournament) && [status, entry, entrants, count, rows];
  // No page names the creator, and a socket may know the site by another address.
  return JSON.stringify([{ ...lasting, url: null, creator: null }, outcome]);
}

export class TournamentFeed extends Feed {
  /** @type {ApiError | null} why the latest request failed, if it did */
  error = null;
  #ignoresFramesUntil = 0;
  /** Rises with each request and frame, so that an older reply is ignored. */
  #latest = 0;
  #renderedFacts;

  /**
   * @param {TournamentState} state as the page was rendered with
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    /** @type {`/tournaments/${string}`} */
    const path = `/tournaments/${state.tournament.id}`;
    super({
      path,
      stateFrame: "standings",
      onFrame: (frame) => this.#receive(frame),
      load: () => this.#load(),
      pollMs: isOver(state.tournament) ? POLL_WHEN_OVER_MS : POLL_MS,
    });
    this.path = path;
    this.state = state;
    this.onChange = onChange;
    this.#renderedFacts = serverRenderedFacts(state);
    followServerClock();
  }

  /** Whether it has begun. The clock shows that before the server's next frame. */
  get hasStarted() {
    const { status, starts_at: start } = this.state.tournament;
    return status !== "scheduled" || serverNow() >= Date.parse(start);
  }

  /** The time until its start, and after that until its end. */
  get msLeft() {
    const { starts_at: start, ends_at: end } = this.state.tournament;
    return Math.max(0, Date.parse(this.hasStarted ? end : start) - serverNow());
  }

  /** Whether the viewer may no longer see it. */
  get isGone() {
    return this.error?.code === "not_found";
  }

  /** Whether the page must be reloaded. */
  get isPageOutdated() {
    return this.isGone || serverRenderedFacts(this.state) !== this.#renderedFacts;
  }

  /** Call after the viewer has changed something. Frames already on their way are ignored, as they would undo it. */
  refresh() {
    this.#ignoresFramesUntil = performance.now() + FRAME_AGE_MS;
    setTimeout(() => this.socket?.send({ type: "sync" }), FRAME_AGE_MS);
    return this.#load();
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (frame.type === "error") this.#load();
    if (frame.type !== "standings" || performance.now() < this.#ignoresFramesUntil) return;
    this.#latest += 1;
    this.#update(frame, null);
  }

  /**
   * @param {TournamentState} state
   * @param {ApiError | null} error
   */
  #update(state, error) {
    this.state = state;
    this.error = error;
    this.onChange();
  }

  #load() {
    const request = ++this.#latest;
    return Promise.all([api("GET", this.path), api("GET", `${this.path}/standings?limit=${TOP}`)]).then(
      ([tournament, standings]) => request === this.#latest && this.#update({ ...standings, tournament }, null),
      onApiError((error) => request === this.#latest && this.#update(this.state, error)),
    );
  }
}
