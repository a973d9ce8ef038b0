// Keeps a table's game in the browser. A reload loses no move that has yet to be sent,
// and all the tabs of one game share those moves, with or without a connection.
import { pagePlayer } from "../lib/player.js";
import { PREFIX, recall, remember } from "../lib/storage.js";
import { isCurrentPlayers, readGame, readGames, writeGame } from "./store.js";

export { keepPageOffline } from "./store.js";

/** @import { Attempt, Saved } from "./attempt.js" */

/**
 * A game in play. A page served from the offline cache may be older than the game, hence the search by route.
 * @param {string} route
 * @param {string | null} id
 * @returns {Saved | undefined}
 */
export function findSaved(route, id) {
  const byId = id ? readGame("game", id) : undefined;
  return byId ?? readGames("game").find((each) => each.route === route && isCurrentPlayers(each));
}

/** @type {(id: string) => Saved | undefined} a game that is over, for when the server cannot be asked */
export const findEnded = (id) => readGame("ended", id);

export class Keeper {
  /** @type {string | null} */
  #route;
  #id;
  #player;
  #discardedKey;
  /** @type {string[][] | undefined} as they are in storage */
  #discardedLines;
  #isPulling = false;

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
    this.#discardedKey = `aside:${this.#id}`;
    attempt.discardedLines = this.#discardedLines = recall(this.#discardedKey) ?? [];
    attempt.addEventListener("change", () => this.#isPulling || this.#save());
    addEventListener("storage", ({ key, newValue }) => {
      const isThisGame = key === `${PREFIX}game:${this.#id}`;
      if (key === PREFIX + this.#discardedKey) this.#followDiscarded();
      else if (isThisGame && newValue !== null) this.#follow();
      else if (isThisGame && attempt.confirmed.status === "playing") onEnded();
    });
    // A tab that was asleep, or behind the Back button, has heard nothing.
    for (const wake of ["pageshow", "visibilitychange", "pointerdown", "keydown"]) {
      addEventListener(wake, () => this.#follow(), { capture: true });
    }
    this.#save();
  }

  /** Makes way for a new game at this address. The old one is still found by its id. */
  release() {
    this.#route = null;
    this.#save();
  }

  /** Only a fork is written back, or two tabs would answer each other for ever. */
  #follow() {
    if (this.#pull()) this.#save();
  }

  #followDiscarded() {
    this.#follow();
    this.#isPulling = true;
    this.attempt.setDiscardedLines((this.#discardedLines = recall(this.#discardedKey) ?? []));
    this.#isPulling = false;
  }

  /** @returns {boolean} whether another tab had gone a different way */
  #pull() {
    const stored = readGame("game", this.#id);
    if (!stored) return false;
    this.#isPulling = true;
    const hasForked = this.attempt.join(stored);
    this.#isPulling = false;
    return hasForked;
  }

  #save() {
    this.#pull();
    const { state, confirmed, discardedLines, memory, game } = this.attempt;
    writeGame({ ...state, faces: memory.faces, route: this.#route, player: this.#player, name: game.name });
    if (confirmed.status !== "playing" || discardedLines === this.#discardedLines) return;
    // Second, or a tab that still shows the discarded line would see no need to keep it.
    remember(this.#discardedKey, discardedLines.length ? discardedLines : null);
    this.#discardedLines = discardedLines;
  }
}
