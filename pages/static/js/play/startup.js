// How every table gets its game: from this browser's storage, from the server, or by starting a new one.
import { ApiError, api, onApiError } from "../lib/api.js";
import { renderedAt } from "../lib/clock.js";
import { button, byId, showText, sleep } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";
import { Attempt } from "./attempt.js";
import { offerOneTap } from "./first-visit.js";
import { findGame, readGame } from "./store.js";

/** @import { Game, Snapshot } from "api-types" */

/**
 * @typedef {object} StartScreen a race has none, as its lobby leads to the cards
 * @property {() => boolean} isSkipped whether the player has already asked for the cards
 * @property {() => Promise<Snapshot>} start safe to repeat
 * @property {(error: ApiError, tries: number) => string | null} waitNote shown until the next try; null gives up
 * @property {(error: ApiError, attemptId: string | null) => void} onError the game was neither resumed nor started
 *
 * @typedef {object} TablePage
 * @property {Game} game
 * @property {string} route the address under which its game is saved
 * @property {() => string | null} attemptId the game to resume, if there is one
 * @property {boolean} knowsAttempt if true, any other saved game that began before the page was rendered is ignored
 * @property {(attempt: Attempt, isSaved: boolean) => void} onOpen
 * @property {StartScreen} [startScreen]
 */

const RETRY_STEP_MS = 500;
const MAX_RETRY_MS = 5000;
const RESUME_NOTE = "Your game will open as soon as the server answers.";

export class Startup {
  isOpen = false;
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    offerOneTap();
    if (page.startScreen) byId("start").addEventListener("click", () => this.load(page.attemptId()));
  }

  run() {
    const { game, route, attemptId, knowsAttempt, startScreen } = this.#page;
    const id = attemptId();
    const skipsStartScreen = startScreen?.isSkipped() && readStored(`seen:${game.id}`);
    const saved = (id && readGame("game", id)) || findGame("game", route);
    // A page from the offline cache may be older than the saved game.
    const isCurrent =
      saved && (!knowsAttempt || saved.confirmed.id === id || Date.parse(saved.confirmed.started_at) > renderedAt);
    if (isCurrent) this.#open(new Attempt(game, saved), true);
    else if (id || skipsStartScreen) this.load(id);
    else if (startScreen) showStartScreen(null);
  }

  /** @param {Snapshot} snapshot */
  open(snapshot) {
    this.#open(Attempt.from(this.#page.game, snapshot), false);
  }

  /** @param {string | null} id of the game to resume; with none, one is started */
  async load(id) {
    const { game, startScreen } = this.#page;
    if (startScreen) button("start").disabled = true;
    for (let tries = 1; !this.isOpen; tries += 1) {
      const reply = await (id ? api("GET", `/attempts/${id}`) : startScreen?.start())?.catch(
        onApiError((error) => error),
      );
      if (!(reply instanceof ApiError)) {
        if (startScreen) writeStored(`seen:${game.id}`, true);
        return reply && this.open(reply);
      }
      const ended = id && reply.isTemporary && readGame("ended", id);
      if (ended) return this.#open(new Attempt(game, ended), true);
      if (!startScreen) return;
      const note = id ? reply.isTemporary && `${reply.message} ${RESUME_NOTE}` : startScreen.waitNote(reply, tries);
      if (!note) return startScreen.onError(reply, id);
      showOverlay(null, note);
      await sleep(Math.max(reply.retryAfterMs, Math.min(RETRY_STEP_MS * tries, MAX_RETRY_MS)));
      // No clock may start in a tab that nobody is looking at.
      while (document.hidden) await sleep(RETRY_STEP_MS);
    }
  }

  /**
   * @param {Attempt} attempt
   * @param {boolean} isSaved
   */
  #open(attempt, isSaved) {
    if (this.isOpen) return;
    this.isOpen = true;
    byId("overlay").hidden = true;
    this.#page.onOpen(attempt, isSaved);
  }
}

/** @param {ApiError} error from starting a timed game. With no reply at all, the start may still have worked. */
export const clockNote = (error) =>
  error.is("offline")
    ? "Your clock may have started: if so, the cards will come as soon as the server answers."
    : "Your clock starts when the cards come.";

/** @param {string | null} problem */
export function showStartScreen(problem) {
  showOverlay(problem, null);
  button("start").disabled = false;
  button("start").focus({ preventScroll: true });
}

/** @type {(problem: string | null, waitNote: string | null) => void} */
function showOverlay(problem, waitNote) {
  showText(byId("overlay-problem"), problem);
  showText(byId("overlay-wait"), waitNote);
  byId("overlay").hidden = false;
}
