// Pausing a practice game. The cards are covered at once, and the clock stops when the server hears.
import { api, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { announce, toast } from "./notices.js";
import { isSignedOut } from "./signed-out.js";

/** @import { Attempt } from "./attempt.js" */

const RETRY_MS = 1500;
/** The snapshot that follows one of these shows what became of the game. */
const OVERTAKEN = ["version_conflict", "attempt_over"];

export class Pause {
  #isAsking = false;
  #isShown = false;
  #retry = 0;
  /** Another tab's wish is sent by that tab, unless it stays unanswered. */
  #isOwnWish = true;

  /**
   * @param {Attempt} attempt
   * @param {{resync: () => void, focusCards: () => void}} table
   */
  constructor(attempt, table) {
    this.attempt = attempt;
    this.table = table;
    byId("pause").hidden = !this.isOffered;
    byId("pause").addEventListener("click", () => this.toggle());
    byId("resume").addEventListener("click", () => attempt.isPaused && this.toggle());
  }

  get isOffered() {
    return this.attempt.confirmed.mode === "practice";
  }

  toggle() {
    const { attempt } = this;
    if (!attempt.isOpen) return;
    if (!this.isOffered) return toast("Dailies, races and tournaments cannot be paused. Practice games can.");
    this.#isOwnWish = true;
    attempt.wishPaused(!attempt.isPaused);
  }

  /**
   * Call when the attempt has changed.
   * @param {boolean} isConnected
   */
  refresh(isConnected) {
    const { isPaused, isOpen, pauseWish } = this.attempt;
    byId("pause").toggleAttribute("disabled", !isOpen);
    byId("pause").ariaPressed = String(isPaused);
    showText(byId("paused-note"), pauseWish?.isPaused && !isConnected ? "The clock runs on until the server can be reached." : null);
    if (isPaused !== this.#isShown) this.#cover(isPaused);
    if (!pauseWish) this.#isOwnWish = false;
    else if (this.#isOwnWish) this.#ask();
    else this.#askLater();
  }

  /** @param {boolean} isPaused */
  #cover(isPaused) {
    const hadFocus = byId("paused").contains(document.activeElement);
    this.#isShown = isPaused;
    document.body.classList.toggle("is-paused", isPaused);
    byId("paused").hidden = !isPaused;
    toast(null);
    announce(isPaused ? "Paused. The cards are covered." : "The cards are back.");
    if (isPaused) byId("resume").focus({ preventScroll: true });
    else if (hadFocus) this.table.focusCards();
  }

  /** @param {number} [ms] */
  #askLater(ms = RETRY_MS) {
    if (this.#retry) return;
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.#ask();
    }, ms);
  }

  async #ask() {
    const { attempt } = this;
    const wish = attempt.pauseWish;
    // A move that came after the pause would end it.
    if (!wish || this.#isAsking || attempt.pending.length) return;
    this.#isAsking = true;
    const path = `/attempts/${attempt.confirmed.id}`;
    const request = wish.isPaused ? api("POST", `${path}/pause`, { version: wish.version }) : api("POST", `${path}/resume`);
    await request.finally(() => (this.#isAsking = false)).then(
      (reply) => {
        attempt.settlePause(wish, reply);
        if (reply.version > attempt.version) this.table.resync();
      },
      onApiError((error) => {
        if (error.isPassing || isSignedOut(error)) {
          this.#isOwnWish = false;
          this.#askLater(Math.max(RETRY_MS, error.retryAfterMs));
        } else {
          attempt.settlePause(wish);
          if (!OVERTAKEN.includes(error.code)) toast(error.message);
        }
        this.table.resync();
      }),
    );
  }
}
