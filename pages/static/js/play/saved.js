// Keeps games in play in the browser. A reload loses no move that has yet to be sent,
// and all the tabs of one game share those moves, with or without a connection.
import { PREFIX, keysFrom, recall, remember } from "../lib/storage.js";

/** @import { Attempt, Saved } from "./attempt.js" */

/** @typedef {Saved & {route: string | null, savedAt: number}} Stored */

const KEPT_GAMES = 20;

/**
 * @param {any} stored
 * @returns {stored is Stored}
 */
const isStored = (stored) => Array.isArray(stored?.confirmed?.line) && Array.isArray(stored.pending);

/** Newest first. */
const allStored = () =>
  keysFrom("game:")
    .map((key) => recall(key))
    .filter(isStored)
    .sort((a, b) => b.savedAt - a.savedAt);

/**
 * A page served from the offline cache may be older than the game, hence the search by route.
 * @param {string} route
 * @param {string | null} id
 * @returns {Saved | undefined}
 */
export function findSaved(route, id) {
  const stored = allStored();
  const byId = stored.find(({ confirmed }) => confirmed.id === id);
  return byId ?? stored.find((each) => each.route === route);
}

/** @param {string} id */
function forget(id) {
  remember(`game:${id}`, null);
  remember(`aside:${id}`, null);
}

export class Keeper {
  /** @type {string | null} */
  #route;
  #key;
  #asideKey;
  /** @type {string[][] | undefined} as they are in storage */
  #asides;
  #isPulling = false;

  /**
   * @param {Attempt} attempt
   * @param {string} route
   * @param {() => void} onEnded another tab has seen the game end
   */
  constructor(attempt, route, onEnded) {
    this.attempt = attempt;
    this.#route = route;
    this.#key = `game:${attempt.confirmed.id}`;
    this.#asideKey = `aside:${attempt.confirmed.id}`;
    attempt.asides = this.#asides = recall(this.#asideKey) ?? [];
    attempt.addEventListener("change", () => this.#isPulling || this.#save());
    addEventListener("storage", ({ key, newValue }) => {
      if (key === PREFIX + this.#asideKey) this.#followAsides();
      else if (key === PREFIX + this.#key && newValue !== null) this.#follow();
      else if (key === PREFIX + this.#key && attempt.confirmed.status === "playing") onEnded();
    });
    // A tab that was asleep, or behind the Back button, has heard nothing.
    for (const wake of ["pageshow", "visibilitychange", "pointerdown", "keydown"]) {
      addEventListener(wake, () => this.#follow(), { capture: true });
    }
    this.#save();
    for (const old of allStored().slice(KEPT_GAMES)) if (!old.pending.length) forget(old.confirmed.id);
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

  #followAsides() {
    this.#follow();
    this.#isPulling = true;
    this.attempt.setAside((this.#asides = recall(this.#asideKey) ?? []));
    this.#isPulling = false;
  }

  /** @returns {boolean} whether another tab had gone a different way */
  #pull() {
    const stored = recall(this.#key);
    if (!isStored(stored)) return false;
    this.#isPulling = true;
    const hasForked = this.attempt.join(stored);
    this.#isPulling = false;
    return hasForked;
  }

  #save() {
    this.#pull();
    const { confirmed, pending, clockZero, lastWish, asides, memory } = this.attempt;
    if (confirmed.status !== "playing") return forget(confirmed.id);
    remember(this.#key, { confirmed, pending, clockZero, lastWish, faces: memory.faces, route: this.#route, savedAt: Date.now() });
    // Second, or a tab that still shows the line set aside would see no need to keep it.
    if (asides !== this.#asides) remember(this.#asideKey, asides.length ? asides : null);
    this.#asides = asides;
  }
}

/** Puts this page where the service worker will find it when there is no connection. */
export function keepPageOffline() {
  if (!("caches" in window)) return;
  caches
    .open(`faceup-${document.body.dataset.version}`)
    .then((cache) => cache.add(location.pathname))
    .catch(() => {});
}
