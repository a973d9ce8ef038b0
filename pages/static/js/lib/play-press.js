// Records a press of Play, so that the table's page can skip its start screen.
import { readStored, writeStored } from "./storage.js";

const FRESH_MS = 15_000;

/** @param {string} path the table's */
export const recordPlayPress = (path) => writeStored("start", { path, at: Date.now() });

/** True once for each press. */
export function wasPlayPressed() {
  const pressed = readStored("start");
  writeStored("start", null);
  return pressed?.path === location.pathname && Date.now() - pressed.at < FRESH_MS;
}
