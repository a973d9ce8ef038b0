import { api, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { Timeline } from "../replay/timeline.js";
import { drawRaceChart } from "./chart.js";
import { drawPlaces } from "./racers.js";

/** @import { Game } from "../engine/rules.js" */
/** @import { Race } from "./racers.js" */

let hasChart = false;

/**
 * @param {Game} game
 * @param {Race} race a finished one
 * @param {string} myId
 */
export function drawResult(game, race, myId) {
  const mine = race.racers.find(({ player }) => player.id === myId);
  const isShared = race.racers.filter(({ place }) => place === mine?.place).length > 1;
  const winTitle = isShared ? "A dead heat" : "You won the race!";
  byId("result-title").textContent = !mine ? "The race is over" : mine.place === 1 ? winTitle : `You came ${ordinal(mine.place ?? 0)}`;
  drawPlaces(byId("places"), race, myId);
  byId("replays").setAttribute("href", `/race/${race.id}/replays`);
  byId("rematch").hidden = !mine && !race.rematch;
  byId("rematch").textContent = !mine ? "Watch rematch" : race.rematch ? "Join rematch" : "Rematch";

  const scores = mine ? [mine, ...race.racers.filter((racer) => racer !== mine)] : race.racers;
  const notes = [`Score: ${scores.map(({ score }) => score).join("–")}.`, race.rematch && "A rematch is waiting."];
  if (race.kind === "quick" && !race.rated) notes.push("This race was not rated.");
  showText(byId("rematch-note"), notes.filter(Boolean).join(" "));
  if (!hasChart) loadChart(game, race).catch(onApiError(() => (hasChart = false)));
}

/**
 * @param {Game} game
 * @param {Race} race
 */
async function loadChart(game, race) {
  hasChart = true;
  const lines = [...race.racers.entries()]
    .filter(([, { replay }]) => replay)
    .map(async ([seat, { replay }]) => ({ seat, timeline: new Timeline(game, await api("GET", `/replays/${replay}`)) }));
  drawRaceChart(byId("race-chart"), await Promise.all(lines));
}
