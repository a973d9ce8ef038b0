import { byId } from "../lib/dom.js";
import { bindOpponents, enterRace } from "../race/enter.js";

const game = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=game]:checked")).value;
const invite = /** @type {HTMLFormElement} */ (byId("invite"));

bindOpponents(game, byId("problem"));
byId("quick").addEventListener("click", () => enterRace("/races/quick", { game: game() }, byId("problem")));
invite.addEventListener("submit", (event) => {
  event.preventDefault();
  const terms = [...new FormData(invite)].map(([name, value]) => [name, Number(value)]);
  enterRace("/races", { game: game(), ...Object.fromEntries(terms) }, byId("problem"));
});
