// Creates, finds or joins a race, and goes to its page.
import { saveOwnName } from "../account/own-name.js";
import { api, create, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { seatOf } from "./racers.js";

/** @import { Race } from "api-types" */
/** @import { ApiError } from "../lib/api.js" */

/** Keeps two different buttons, pressed together, from making two races. */
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
let searches = 0;

/**
 * @param {HTMLElement} problem
 * @param {ApiError} error
 */
function showError(problem, error) {
  showText(problem, error.message);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {() => Promise<string | null | void>} find gives the id of a race to go to, if any
 * @param {HTMLElement} problem shows any error
 */
async function goTo(find, problem) {
  if (isLeaving) return;
  isLeaving = true;
  showText(problem, null);
  const id = await saveOwnName()
    .then(find)
    .catch(
      onApiError((error) => {
        if (error.race) offerToLeave(error.race, problem, () => goTo(find, problem));
        else showError(problem, error);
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
    if (!rematch || !error.is("race_started", "race_full", "forbidden")) throw error;
  });
  return goTo(async () => (await create(`/races/${id}/rematch`).catch(watchInstead))?.id ?? rematch, problem);
}

/**
 * @param {string} game
 * @param {HTMLElement} problem
 */
export function findOpponent(game, problem) {
  return goTo(async () => {
    const race = await create("/races/quick", { game }, String(searches));
    if (race.game === game && race.status !== "running") return race.id;
    searches += 1;
    return offerToLeave(race.id, problem, () => findOpponent(game, problem));
  }, problem);
}

/**
 * Nobody can be in two races at once.
 * @param {string} id the race that the player is still in
 * @param {HTMLElement} problem the offer goes beside it
 * @param {() => void} retry what they asked for
 */
export async function offerToLeave(id, problem, retry) {
  const onFailure = onApiError((error) => showError(problem, error));
  const race = await api("GET", `/races/${id}`).catch(onFailure);
  if (!race) return;
  const panel = byId("engaged");
  for (const name of panel.querySelectorAll("[data-game]")) {
    name.toggleAttribute("hidden", name.getAttribute("data-game") !== race.game);
  }
  const place = seatOf(race, race.viewer)?.place;
  byId("engaged-cost").textContent = place
    ? `You are ${ordinal(place)} in it, even if you leave.`
    : "Once it has started, leaving is resigning.";
  byId("engaged-return").setAttribute("href", `/race/${id}`);
  byId("engaged-leave").onclick = () => {
    panel.hidden = true;
    api("POST", `/races/${id}/leave`).then(retry, onFailure);
  };
  problem.after(panel);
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
