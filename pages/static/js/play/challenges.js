// The results that friends have shared with this reader, so that a win on the same deal can say who won.
import { timeLimit } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { pagePlayer } from "../lib/player.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{id: string, dealPath: string, reader: string}} Challenge `reader` is "" before their first game */

const MOST_KEPT = 30;
const MOST_SHOWN = 3;

/** @returns {Challenge[]} the latest first */
function opened() {
  /** @type {Challenge[]} */
  const all = recall("challenges") ?? [];
  return all.filter(({ reader }) => !reader || reader === pagePlayer);
}

/**
 * @param {string} id the shared win's
 * @param {string} dealPath
 */
export function noteChallenge(id, dealPath) {
  const others = opened().filter((each) => each.id !== id);
  remember("challenges", [{ id, dealPath, reader: pagePlayer }, ...others].slice(0, MOST_KEPT));
}

/**
 * @param {string} winId
 * @param {string} dealPath
 * @returns {Promise<Element[]>} how the win compares with each result that was shared on its deal
 */
export async function verdictsOn(winId, dealPath) {
  const challenges = opened()
    .filter((each) => each.dealPath === dealPath)
    .slice(0, MOST_SHOWN);
  return (await Promise.all(challenges.map(({ id }) => verdict(`/result/${id}?against=${winId}`)))).flat();
}

/** @param {string} href the shared page, which has the verdict in words */
async function verdict(href) {
  try {
    const response = await fetch(href, { signal: timeLimit() });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...page.querySelectorAll("[data-verdict]")].map(({ childNodes }) => [...childNodes]);
    const [headline, figures] = parts;
    if (headline) return [html("p", {}, html("b", {}, ...headline), html("small", {}, ...figures))];
    if (response.ok || response.status === 404) return [];
  } catch {
    // As when the site is busy, the link will do.
  }
  return [html("p", {}, html("a", { href }, "Compare with the result that was shared with you"))];
}
