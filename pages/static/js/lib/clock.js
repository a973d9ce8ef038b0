// The server's time. The device's clock may be wrong, and a page may come from a cache.
import { timeoutSignal } from "./api.js";
import { readStored, writeStored } from "./storage.js";

/** A Date header is good to about this. */
const TOLERANCE_MS = 2500;

export const renderedAt = Number(document.body.dataset.now);

/** @type {number | null} the server's clock minus the device's */
const storedSkew = readStored("skew");
const pageSkew = renderedAt - Date.now();
// An old page gives too low a skew, so the higher is taken.
let skew = Math.max(pageSkew, storedSkew ?? pageSkew);

export const serverNow = () => Date.now() + skew;

/** @returns {Promise<boolean>} whether the server answered */
export async function checkClock() {
  const request = fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", signal: timeoutSignal() });
  const response = await request.catch(() => null);
  const serverTime = Date.parse(response?.headers.get("Date") ?? "");
  if (Math.abs(serverTime - serverNow()) > TOLERANCE_MS) skew = serverTime - Date.now();
  if (response) writeStored("skew", skew);
  return Boolean(response?.ok);
}

export function followServerClock() {
  if (storedSkew === null || Math.abs(storedSkew - pageSkew) > TOLERANCE_MS) checkClock();
  document.addEventListener("visibilitychange", () => document.hidden || checkClock());
}
