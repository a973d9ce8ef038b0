// Keeps a table's game in the browser. A reload loses no move that has yet to be sent,
// and all the tabs of one game share those moves, with or without a connection.
import { pagePlayer } from "../lib/current-player.js";
import { PREFIX, readStored, writeStored } from "../lib/storage.js";
import { discardedLinesKey, readGame, writeGame } from "./store.js";

/** @import { Attempt } from "./attempt.js" */

export class Autosave {
  /** @type {string | null} */
  #route;
  #id;
  #player;
  #discardedKey;
  /** @type {string[][] | undefined} as they are in storage */
  #discardedLines;
  #isMerging = false;

  /**
   * @param {Attempt} attempt
   * @param {string} route
   * @param {() => void} onEnded another tab has seen the game end
   */
  constructor(attempt, route, onEnded) {
    this.attempt = attempt;
    this.#route = route;
    this.#id = attempt.confirmed.id;
    this.#player = readGame("game", this.#id)?.player ?? pagePlayer;
    this.#discardedKey = discardedLinesKey(this.#id);
    attempt.discardedLines = this.#discardedLines = readStored(this.#discardedKey) ?? [];
    attempt.addEventListener("change", () => this.#isMerging || this.#save());
    addEventListener("storage", ({ key, newValue }) => {
      const isThisGame = key === `${PREFIX}game:${this.#id}`;
      if (key === PREFIX + this.#discardedKey) this.#syncDiscardedLines();
      else if (isThisGame && newValue !== null) this.#syncFromStorage();
      else if (isThisGame && attempt.confirmed.status === "playing") onEnded();
    });
    // A tab that was asleep, or behind the Back button, has missed the storage events.
    for (const wake of ["pageshow", "visibilitychange", "pointerdown", "keydown"]) {
      addEventListener(wake, () => this.#syncFromStorage(), { capture: true });
    }
    this.#save();
  }

  /** Frees this address for a new game. The old one is still found by its id. */
  release() {
    this.#route = null;
    this.#save();
  }

  /** Saves only after a conflict, or two tabs would trigger each other for ever. */
  #syncFromStorage() {
    if (this.#mergeStored()) this.#save();
  }

  #syncDiscardedLines() {
    this.#syncFromStorage();
    this.#isMerging = true;
    this.attempt.setDiscardedLines((this.#discardedLines = readStored(this.#discardedKey) ?? []));
    this.#isMerging = false;
  }

  /** @returns {boolean} whether another tab's line was in conflict */
  #mergeStored() {
    const stored = readGame("game", this.#id);
    if (!stored) return false;
    this.#isMerging = true;
    const hasConflict = this.attempt.mergeSaved(stored);
    this.#isMerging = false;
    return hasConflict;
  }

  #save() {
    this.#mergeStored();
    const { state, confirmed, discardedLines, knownCards, game } = this.attempt;
    writeGame({ ...state, faces: knownCards.faces, route: this.#route, player: this.#player, name: game.name });
    if (confirmed.status !== "playing" || discardedLines === this.#discardedLines) return;
    // Written after the game, or a tab that still shows a discarded line would drop it from the list.
    writeStored(this.#discardedKey, discardedLines.length ? discardedLines : null);
    this.#discardedLines = discardedLines;
  }
}
