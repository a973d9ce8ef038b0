// Pausing a practice game. The cards are covered at once, and the clock stops when the request arrives.
import { api, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { announce, toast } from "./notices.js";
import { nextPauseRequest } from "./pending-pause.js";
import { isOutdated } from "./sender.js";
import { isSignedOut } from "./signed-out.js";

/** @import { Attempt } from "./attempt.js" */

const RETRY_MS = 1500;

export class Pause {
  #isSending = false;
  #isShown = false;
  #retry = 0;
  /** Another tab's press is sent by that tab, unless it stays unanswered. */
  #isOwnPress = true;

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
    this.#isOwnPress = true;
    attempt.setPaused(!attempt.isPaused);
  }

  /**
   * Call when the attempt has changed.
   * @param {boolean} isConnected
   */
  refresh(isConnected) {
    const { isPaused, isOpen, unansweredPause } = this.attempt;
    byId("pause").toggleAttribute("disabled", !isOpen);
    byId("pause").ariaPressed = String(isPaused);
    const isPauseUnsent = unansweredPause?.isPaused && !isConnected;
    showText(byId("paused-note"), isPauseUnsent ? "The clock runs on until the server can be reached." : null);
    if (isPaused !== this.#isShown) this.#cover(isPaused);
    if (!unansweredPause && !nextPauseRequest(this.attempt)) this.#isOwnPress = false;
    else if (this.#isOwnPress) this.#send();
    else this.#sendLater();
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
  #sendLater(ms = RETRY_MS) {
    if (this.#retry) return;
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.#send();
    }, ms);
  }

  async #send() {
    const { attempt } = this;
    const [press, next] = [attempt.pendingPause, nextPauseRequest(attempt)];
    if (!press || !next || this.#isSending) return;
    this.#isSending = true;
    const request = api("POST", `/attempts/${attempt.confirmed.id}/${next.action}`, next.body);
    await request
      .finally(() => (this.#isSending = false))
      .then(
        (reply) => {
          attempt.settlePause(press, reply);
          if (reply.version > attempt.version) this.table.resync();
        },
        onApiError((error) => {
          if (error.isTemporary || isSignedOut(error)) {
            this.#isOwnPress = false;
            this.#sendLater(Math.max(RETRY_MS, error.retryAfterMs));
          } else {
            attempt.settlePause(press);
            if (!isOutdated(error)) toast(error.message);
          }
          this.table.resync();
        }),
      );
  }
}
