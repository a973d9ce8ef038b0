import { saveOwnName } from "../account/own-name.js";
import { onApiError } from "../lib/api.js";
import { button, byId, showText } from "../lib/dom.js";
import { bindOpponents, createRace, findOpponent } from "../race/enter.js";
import { drawQueues, watchQueues } from "../race/queues.js";

/** @import { Queue } from "api-types" */

/** @type {{with_ghosts: string[], queues: Queue[]}} */
const config = JSON.parse(byId("config").textContent);
const picker = /** @type {HTMLSelectElement} */ (document.querySelector(".game-picker"));
const game = () => picker.value;
const invite = /** @type {HTMLFormElement} */ (byId("invite"));

function followChoice() {
  const hasGhost = config.with_ghosts.includes(game());
  button("ghost").disabled = !hasGhost;
  byId("no-ghost").hidden = hasGhost;
}

picker.addEventListener("change", () => {
  history.replaceState(null, "", `?game=${game()}`);
  followChoice();
});
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back brings the page as it was before the race that the player has just come from.
  if (persisted || arrival?.type === "back_forward") location.reload();
  else followChoice();
});
drawQueues(config.queues);
watchQueues(byId("problem"));
bindOpponents(game, byId("problem"));
byId("quick").addEventListener("click", () => findOpponent(game(), byId("problem")));
byId("seat-name").addEventListener("submit", (event) => {
  event.preventDefault();
  saveOwnName().then(
    () => location.reload(),
    onApiError((error) => showText(byId("problem"), error.message)),
  );
});
invite.addEventListener("submit", (event) => {
  event.preventDefault();
  const terms = [...new FormData(invite)].map(([name, value]) => [name, Number(value)]);
  createRace({ game: game(), hosted: true, ...Object.fromEntries(terms) }, byId("problem"));
});
