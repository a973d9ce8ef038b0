import { button, byId } from "../lib/dom.js";
import { bindOpponents, createRace, findOpponent } from "../race/enter.js";

const chosen = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=game]:checked"));
const game = () => chosen().value;
const invite = /** @type {HTMLFormElement} */ (byId("invite"));

function followChoice() {
  const hasGhost = "hasGhost" in chosen().dataset;
  button("ghost").disabled = !hasGhost;
  byId("no-ghost").hidden = hasGhost;
  byId("ladder").setAttribute("href", `/ladder/${game()}`);
}

byId("games").addEventListener("change", () => {
  history.replaceState(null, "", `?game=${game()}`);
  followChoice();
});
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back brings the page as it was before the race that the player has just come from.
  if (persisted || arrival?.type === "back_forward") location.reload();
  else followChoice();
});
bindOpponents(game, byId("problem"));
byId("quick").addEventListener("click", () => findOpponent(game(), byId("problem")));
invite.addEventListener("submit", (event) => {
  event.preventDefault();
  const terms = [...new FormData(invite)].map(([name, value]) => [name, Number(value)]);
  createRace({ game: game(), hosted: true, ...Object.fromEntries(terms) }, byId("problem"));
});
