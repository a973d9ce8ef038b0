import { api, onApiError } from "../lib/api.js";
import { showText } from "../lib/dom.js";

/**
 * Asks for a race, as a guest if need be, and goes to it.
 * @param {string} path
 * @param {object} body
 * @param {HTMLElement} problem where to say what went wrong
 * @param {string | null} [toWatch] a race to watch, if it is too late for a seat
 */
export function enterRace(path, body, problem, toWatch) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  showText(problem, null);
  api("POST", "/guests")
    .then(() => api("POST", path, body))
    .then(
      (race) => location.assign(`/race/${race.id}`),
      onApiError((error) => {
        if (toWatch && ["race_started", "race_full"].includes(error.code)) return location.assign(`/race/${toWatch}`);
        showText(problem, error.message);
        problem.scrollIntoView({ block: "nearest" });
      }),
    )
    .finally(() => (document.body.ariaBusy = null));
}

/**
 * @param {() => string} game
 * @param {HTMLElement} problem
 */
export function bindOpponents(game, problem) {
  for (const control of document.querySelectorAll("[data-opponent]")) {
    const opponent = control.getAttribute("data-opponent");
    control.addEventListener("click", () => enterRace("/races", { game: game(), opponent }, problem));
  }
}
