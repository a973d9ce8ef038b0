// Shows where others are waiting for a quick match, with a button to join each of them.
import { api, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { findOpponent } from "./enter.js";

/** @typedef {{game: string, waiting: number}} Queue */

const LOOK_EVERY_MS = 3000;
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
 * @param {HTMLElement} problem where to say what went wrong
 * @param {(game: string) => boolean} [isWanted] while no game is, the server is not asked
 */
export function watchQueues(problem, isWanted = () => true) {
  let isLooking = false;
  async function look() {
    if (!buttons.some(({ dataset }) => isWanted(dataset.queue ?? ""))) return drawQueues([]);
    if (document.hidden || isLooking) return;
    isLooking = true;
    /** @type {{results: Queue[]} | undefined} */
    const reply = await api("GET", "/queues").catch(onApiError(() => {}));
    isLooking = false;
    drawQueues(reply?.results.filter(({ game }) => isWanted(game)) ?? []);
  }
  setInterval(look, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", look);
  for (const button of buttons)
    button.addEventListener("click", () => findOpponent(button.dataset.queue ?? "", problem));
}
