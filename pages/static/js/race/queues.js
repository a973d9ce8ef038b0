// Shows where others are waiting for a quick match, with a button to join each of them.
import { api, ignoreApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { findOpponent } from "./enter.js";

/** @import { Queue } from "api-types" */

const POLL_MS = 3000;
const panel = byId("queues");
const buttons = [...panel.querySelectorAll("button")];

/** @param {Queue[]} queues */
export function drawQueues(queues) {
  for (const button of buttons) {
    const waiting = queues.find(({ game }) => game === button.dataset.queue)?.waiting;
    button.hidden = !waiting;
    showText(/** @type {HTMLElement} */ (button.firstElementChild), waiting ? String(waiting) : null);
  }
  panel.hidden = buttons.every(({ hidden }) => hidden);
}

/**
 * @param {HTMLElement} problem shows any error
 * @param {(game: string) => boolean} [isWanted] if no game is wanted, the server is not asked
 */
export function watchQueues(problem, isWanted = () => true) {
  poll(async () => {
    if (!buttons.some(({ dataset }) => isWanted(dataset.queue ?? ""))) return drawQueues([]);
    const reply = await api("GET", "/queues").catch(ignoreApiError);
    drawQueues(reply?.results.filter(({ game }) => isWanted(game)) ?? []);
  }, POLL_MS);
  for (const button of buttons)
    button.addEventListener("click", () => findOpponent(button.dataset.queue ?? "", problem));
}
