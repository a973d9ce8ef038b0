// The server's time. The device's clock may be wrong, and a page may be long out of a cache.
import { timeLimit } from "./api.js";
import { recall, remember } from "./storage.js";

/** A Date header is good to about this. */
const TOLERANCE_MS = 2500;

export const renderedAt = Number(document.body.dataset.now);

/** @type {number | null} the server's clock minus the device's */
const known = recall("skew");
const reading = renderedAt - Date.now();
// A page's age only ever lowers its reading.
let skew = Math.max(reading, known ?? reading);

export const serverNow = () => Date.now() + skew;

/** @returns {Promise<boolean>} whether the server answered */
export async function checkClock() {
  const asked = fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", signal: timeLimit() });
  const response = await asked.catch(() => null);
  const told = Date.parse(response?.headers.get("Date") ?? "");
  if (Math.abs(told - serverNow()) > TOLERANCE_MS) skew = told - Date.now();
  if (response) remember("skew", skew);
  return Boolean(response?.ok);
}

export function followServerClock() {
  if (known === null || Math.abs(known - reading) > TOLERANCE_MS) checkClock();
  document.addEventListener("visibilitychange", () => document.hidden || checkClock());
}
