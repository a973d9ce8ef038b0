// The ways into a race.
import { api, create, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { seatOf } from "./racers.js";

/** @import { Race } from "./racers.js" */

/** Two different buttons, pressed in haste, must not make two races either. */
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
let searches = 0;

/**
 * @param {() => Promise<string | void>} find gives the id of a race to go to, if any
 * @param {HTMLElement} problem where to say what went wrong
 */
async function goTo(find, problem) {
  if (isLeaving) return;
  isLeaving = true;
  showText(problem, null);
  const id = await find().catch(
    onApiError((error) => {
      showText(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
    }),
  );
  if (id) location.assign(`/race/${id}`);
  else isLeaving = false;
}

/**
 * @param {object} terms
 * @param {HTMLElement} problem
 */
export const createRace = (terms, problem) => goTo(async () => (await create("/races", terms)).id, problem);

/**
 * If there is no seat to be had, the rematch is watched.
 * @param {Race} race
 * @param {HTMLElement} problem
 */
export function enterRematch({ id, rematch }, problem) {
  const watchInstead = onApiError((error) => {
    if (!rematch || !["race_started", "race_full", "forbidden"].includes(error.code)) throw error;
  });
  return goTo(async () => (await create(`/races/${id}/rematch`).catch(watchInstead))?.id ?? rematch, problem);
}

/**
 * @param {string} game
 * @param {HTMLElement} problem
 * @param {Race} [toLeave] the quick match that the player is still in
 */
export function findOpponent(game, problem, toLeave) {
  return goTo(async () => {
    if (toLeave) await api("POST", `/races/${toLeave.id}/leave`);
    /** @type {Race} */
    const race = await create("/races/quick", { game }, String(searches));
    if (race.game === game && race.status !== "running") return race.id;
    searches += 1;
    return offerToLeave(race, () => findOpponent(game, problem, race));
  }, problem);
}

/**
 * @param {Race} race
 * @param {() => void} leave
 */
function offerToLeave(race, leave) {
  const panel = byId("engaged");
  for (const name of panel.querySelectorAll("[data-game]")) name.toggleAttribute("hidden", name.getAttribute("data-game") !== race.game);
  const place = seatOf(race, race.viewer)?.place;
  byId("engaged-cost").textContent = place ? `You are ${ordinal(place)} in it, even if you leave.` : "Once it has started, leaving is resigning.";
  byId("engaged-return").setAttribute("href", `/race/${race.id}`);
  byId("engaged-leave").onclick = leave;
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
}

/**
 * @param {() => string} game
 * @param {HTMLElement} problem
 */
export function bindOpponents(game, problem) {
  for (const control of document.querySelectorAll("[data-opponent]")) {
    const opponent = control.getAttribute("data-opponent");
    control.addEventListener("click", () => createRace({ game: game(), opponent }, problem));
  }
}
