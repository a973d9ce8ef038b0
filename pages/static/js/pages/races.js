import { button, byId } from "../lib/dom.js";
import { bindOpponents, enterRace } from "../race/enter.js";

const chosen = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=game]:checked"));
const game = () => chosen().value;
const invite = /** @type {HTMLFormElement} */ (byId("invite"));

function followChoice() {
  const hasGhost = "hasGhost" in chosen().dataset;
  button("ghost").disabled = !hasGhost;
  byId("no-ghost").hidden = hasGhost;
  byId("ladder").setAttribute("href", `/ladder/${game()}`);
}

byId("games").addEventListener("change", followChoice);
// Going back restores the choice with no change event.
addEventListener("pageshow", followChoice);
bindOpponents(game, byId("problem"));
byId("quick").addEventListener("click", () => enterRace("/races/quick", { game: game() }, byId("problem")));
invite.addEventListener("submit", (event) => {
  event.preventDefault();
  const terms = [...new FormData(invite)].map(([name, value]) => [name, Number(value)]);
  enterRace("/races", { game: game(), ...Object.fromEntries(terms) }, byId("problem"));
});
