// Pressing Play on one page is asking for the cards, so the table need not ask again.
import { recall, remember } from "./storage.js";

const FRESH_MS = 15_000;

/** @param {string} path the table's */
export const notePlayPress = (path) => remember("start", { path, at: Date.now() });

/** True once for each press. */
export function wasPlayPressed() {
  const pressed = recall("start");
  remember("start", null);
  return pressed?.path === location.pathname && Date.now() - pressed.at < FRESH_MS;
}
