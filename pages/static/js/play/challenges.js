// The results that friends have shared with this reader, so that a win on the same deal can say who won.
import { timeoutSignal } from "../lib/api.js";
import { pagePlayer } from "../lib/current-player.js";
import { html } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{id: string, dealPath: string, reader: string}} Challenge `reader` is "" before their first game */

const MAX_KEPT = 30;
const MAX_SHOWN = 3;

/** @returns {Challenge[]} the latest first */
function opened() {
  /** @type {Challenge[]} */
  const all = readStored("challenges") ?? [];
  return all.filter(({ reader }) => !reader || reader === pagePlayer);
}

/**
 * @param {string} id the shared win's
 * @param {string} dealPath
 */
export function recordChallenge(id, dealPath) {
  const others = opened().filter((each) => each.id !== id);
  writeStored("challenges", [{ id, dealPath, reader: pagePlayer }, ...others].slice(0, MAX_KEPT));
}

/**
 * @param {string} winId
 * @param {string} dealPath
 * @returns {Promise<Element[]>} how the win compares with each result that was shared on its deal
 */
export async function verdictsOn(winId, dealPath) {
  const challenges = opened()
    .filter((each) => each.dealPath === dealPath)
    .slice(0, MAX_SHOWN);
  return (await Promise.all(challenges.map(({ id }) => verdict(`/result/${id}?against=${winId}`)))).flat();
}

/** @param {string} href the shared page, which has the verdict in words */
async function verdict(href) {
  try {
    const response = await fetch(href, { signal: timeoutSignal() });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...page.querySelectorAll("[data-verdict]")].map(({ childNodes }) => [...childNodes]);
    const [headline, figures] = parts;
    if (headline) return [html("p", {}, html("b", {}, ...headline), html("small", {}, ...figures))];
    if (response.ok || response.status === 404) return [];
  } catch {
    // Falls back to a link.
  }
  return [html("p", {}, html("a", { href }, "Compare with the result that was shared with you"))];
}
