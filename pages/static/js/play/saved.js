// Keeps games in play in the browser, so that a reload loses no move that has yet to be sent.
import { PREFIX, keysFrom, recall, remember } from "../lib/storage.js";

/** @import { Attempt, Saved } from "./attempt.js" */

/** @typedef {Saved & {route: string, tab: number, savedAt: number}} Stored */

const KEPT_GAMES = 20;
const THIS_TAB = Math.random();

/** @returns {Stored[]} newest first */
const allStored = () =>
  keysFrom("game:")
    .map((key) => recall(key))
    .filter((stored) => stored?.confirmed && Array.isArray(stored.pending))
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
export const forget = (id) => remember(`game:${id}`, null);

/**
 * @param {Attempt} attempt
 * @param {string} route
 * @param {() => void} onOvertaken another tab has played on
 */
export function keepSaved(attempt, route, onOvertaken) {
  const key = `game:${attempt.confirmed.id}`;

  function save() {
    const { confirmed, pending, clockZero } = attempt;
    if (confirmed.status !== "playing") return forget(confirmed.id);
    /** @type {Stored | null} */
    const stored = recall(key);
    const isBehind = stored && stored.confirmed.version + stored.pending.length > attempt.version;
    if (isBehind && stored.tab !== THIS_TAB && !pending.length) return;
    remember(key, { confirmed, pending, clockZero, route, tab: THIS_TAB, savedAt: Date.now() });
  }

  attempt.addEventListener("change", save);
  addEventListener("storage", (event) => {
    if (event.key !== PREFIX + key || attempt.confirmed.status !== "playing") return;
    if ((recall(key)?.confirmed.version ?? Infinity) > attempt.version) onOvertaken();
  });
  save();
  for (const old of allStored().slice(KEPT_GAMES)) if (!old.pending.length) forget(old.confirmed.id);
}

/** Puts this page where the service worker will find it when there is no connection. */
export function keepPageOffline() {
  if (!("caches" in window)) return;
  caches
    .open(`faceup-${document.body.dataset.version}`)
    .then((cache) => cache.add(location.pathname))
    .catch(() => {});
}
