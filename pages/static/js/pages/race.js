// A race from lobby to result. One socket carries the race and this racer's own moves.
import { api, onApiError } from "../lib/api.js";
import { byId, dialog, pause, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { share } from "../lib/share.js";
import { Attempt } from "../play/attempt.js";
import { announce, showBanner, showLinkState } from "../play/notices.js";
import { findSaved } from "../play/saved.js";
import { Socket } from "../play/socket.js";
import { Table } from "../play/table.js";
import { bindOpponents, enterRace } from "../race/enter.js";
import { drawLobby, tickLobby } from "../race/lobby.js";
import { drawRacers } from "../race/racers.js";
import { drawResult } from "../race/result.js";

/** @import { Game } from "../engine/rules.js" */
/** @import { Race } from "../race/racers.js" */

/** @type {{game: Game, race: string}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const POLL_MS = 1000;

/** @type {Race | undefined} */
let race;
/** @type {Table | undefined} */
let table;
let myId = "";
let isSocketUp = false;
/** The server's clock minus this page's. Delay only ever lowers a reading, so the highest is best. */
let clockOffset = -Infinity;

const raceId = () => race?.id ?? config.race;
const showProblem = onApiError((error) => showText(byId("veil-problem"), error.message));
const openResult = () => dialog("result").open || dialog("result").showModal();

/** @param {Race} next */
function showRace(next) {
  if (race && next.now < race.now) return;
  const before = race;
  race = next;
  clockOffset = Math.max(clockOffset, Date.parse(next.now) - performance.now());
  history.replaceState(null, "", `/race/${next.id}`);
  drawLobby(next, myId);
  drawRacers(byId("rivals"), next, myId);
  for (const [seat, { status, player }] of next.racers.entries()) {
    const hasJustEnded = before?.racers[seat]?.status === "playing" && ["won", "resigned"].includes(status);
    if (hasJustEnded && player.id !== myId) announce(`A rival has ${status}.`);
  }
  if (next.status === "finished") {
    drawResult(game, next, myId);
    if (table?.attempt.confirmed.status === "playing") table.link.resync();
    if (before?.status !== "finished") openResult();
    if (!next.attempt) showBanner({ text: "The race is over.", choices: { Result: openResult } });
  }
  table?.refreshBanner();
  tick();
}

function tick() {
  if (!race) return;
  const now = performance.now() + clockOffset;
  tickLobby(race, now);
  const left = race.status === "running" ? `, ${shortDuration(Date.parse(race.ends_at ?? "") - now)} left` : "";
  showText(byId("deal-name"), `Race${left}`);
}

/** @param {Attempt} attempt */
function sitDown(attempt) {
  byId("veil").hidden = true;
  byId("rivals").hidden = false;
  announce("The race is on.");
  table = new Table(attempt, socket, {
    route: `/race/${raceId()}`,
    bannerWhenOver: () =>
      race?.status === "finished"
        ? { text: "The race is over.", choices: { Result: openResult } }
        : { text: `${attempt.confirmed.status === "won" ? "You are home!" : "You are out."} Waiting for the others.` },
    onWin: () => {},
    onGone: () => showBanner({ text: "You have been signed out.", choices: { Reload: () => location.reload() } }),
  });
  return table;
}

/** @param {any} frame */
function hear(frame) {
  if (frame.type === "race") {
    isSocketUp = true;
    if (!table) showLinkState(true);
    showRace(frame.race);
  } else if (frame.type === "attempt" && !table) {
    sitDown(Attempt.from(game, frame.attempt)).link.hear(frame);
  }
}

/** Where sockets are blocked, the whole race is played over HTTP. */
async function poll() {
  try {
    myId ||= (await api("POST", "/guests")).id;
    if (isSocketUp) return;
    const next = await api("GET", `/races/${raceId()}`);
    showRace(next);
    if (!table) showLinkState(true);
    const snapshot = next.attempt && !table && (await api("GET", `/attempts/${next.attempt}`));
    if (snapshot && !table) sitDown(Attempt.from(game, snapshot));
  } catch (failure) {
    onApiError(() => table ?? showLinkState(false))(failure);
  }
}

/** @param {string} action */
const ask = (action) => {
  showText(byId("veil-problem"), null);
  return api("POST", `/races/${raceId()}/${action}`);
};

byId("join").addEventListener("click", () => ask("join").then(showRace, showProblem));
byId("ready").addEventListener("click", () => ask("ready").then(showRace, showProblem));
byId("leave").addEventListener("click", () => ask("leave").then(() => location.assign("/race"), showProblem));
byId("share-race").addEventListener("click", () => share(location.href, byId("share-race")));
byId("rematch").addEventListener("click", () => {
  if (race?.racers.some(({ player }) => player.id === myId)) enterRace(`/races/${raceId()}/rematch`, {}, byId("rematch-note"));
  else location.assign(`/race/${race?.rematch}`);
});
bindOpponents(() => game.id, byId("veil-problem"));

const saved = findSaved(`/race/${config.race}`, null);
// The socket needs the guest's cookie. With no connection, a saved game can be played without it.
await api("POST", "/guests").then(({ id }) => (myId = id), showProblem);
const socket = new Socket(`/races/${config.race}`);
socket.listen({ onFrame: hear, onDown: () => (isSocketUp = false) });
if (saved) sitDown(new Attempt(game, saved));
setInterval(tick, 100);
for (;;) {
  await pause(POLL_MS);
  await poll();
}
