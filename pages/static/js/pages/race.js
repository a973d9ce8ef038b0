// A race from lobby to result. One socket carries the race and this racer's own moves.
import { api, onApiError } from "../lib/api.js";
import { byId, dialog, pause, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { share } from "../lib/share.js";
import { Attempt } from "../play/attempt.js";
import { announce, showBanner, showLinkState, toast } from "../play/notices.js";
import { findSaved } from "../play/saved.js";
import { Socket } from "../play/socket.js";
import { Table } from "../play/table.js";
import { bannerWhileOthersPlay, newsOfRivals } from "../race/commentary.js";
import { bindOpponents, enterRace } from "../race/enter.js";
import { drawLobby, tickLobby } from "../race/lobby.js";
import { drawRacers, seatOf } from "../race/racers.js";
import { drawResult } from "../race/result.js";

/** @import { Game } from "../engine/rules.js" */
/** @import { Banner } from "../play/notices.js" */
/** @import { Race } from "../race/racers.js" */

/** @type {{game: Game, race: string, is_rematch: boolean}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const POLL_MS = 1000;
const LAST_MINUTE_MS = 60_000;

/** @type {Race | undefined} */
let race;
/** @type {Table | undefined} */
let table;
let myId = "";
let isSocketUp = false;
let msLeft = 0;
/** A win made on this page shows its last cards landing before the result covers them. */
let awaitsLanding = false;
/** The server's clock minus this page's. Delay only ever lowers a reading, so the highest is best. */
let clockOffset = -Infinity;

const raceId = () => race?.id ?? config.race;
const showProblem = onApiError((error) => showText(byId("veil-problem"), error.message));
const closeDialogs = () => document.querySelectorAll("dialog").forEach((each) => each.close());

function openResult() {
  if (dialog("result").open) return;
  closeDialogs();
  toast(null);
  dialog("result").showModal();
}

/** @param {Race} next */
function showRace(next) {
  if (race && next.now < race.now) return;
  const before = race;
  race = next;
  clockOffset = Math.max(clockOffset, Date.parse(next.now) - performance.now());
  // Safari throws if this is called on every move.
  if (location.pathname !== `/race/${next.id}`) history.replaceState(null, "", `/race/${next.id}`);
  drawLobby(next, myId, config.is_rematch);
  drawRacers(byId("rivals"), next, myId);
  if (next.status === "countdown" && before?.status !== "countdown") closeDialogs();
  const news = before && newsOfRivals(before, next, myId);
  if (news) (table ? toast : announce)(news);
  if (next.status === "finished") {
    drawResult(game, next, myId);
    if (table?.attempt.confirmed.status === "playing") table.link.resync();
    const isLanding = awaitsLanding && seatOf(next, myId)?.status === "won";
    if (before?.status !== "finished" && !isLanding) openResult();
  }
  table?.refreshBanner();
  tick();
}

function tick() {
  if (!race) return;
  const now = performance.now() + clockOffset;
  tickLobby(race, now);
  const [isRunning, leftBefore] = [race.status === "running", msLeft];
  msLeft = isRunning ? Date.parse(race.ends_at ?? "") - now : 0;
  showText(byId("deal-name"), isRunning ? `Race, ${shortDuration(msLeft)} left` : "Race");
  byId("deal-name").classList.toggle("urgent", isRunning && msLeft <= LAST_MINUTE_MS);
  const entersLastMinute = leftBefore > LAST_MINUTE_MS && msLeft <= LAST_MINUTE_MS;
  if (isRunning && entersLastMinute && table?.attempt.isInPlay) toast("One minute left.");
}

/**
 * @param {Attempt} attempt
 * @returns {Banner}
 */
function bannerWhenOver({ confirmed: { status } }) {
  if (race?.status !== "finished") {
    const text = bannerWhileOthersPlay(status, race && seatOf(race, myId));
    return { text, choices: { "New race": () => location.assign(`/race?game=${game.id}`) } };
  }
  const replay = seatOf(race, myId)?.replay;
  const carryOn = () =>
    api("POST", `/replays/${replay}/practice`).then(
      (next) => location.assign(`/attempts/${next.id}`),
      onApiError((error) => toast(error.message)),
    );
  return { text: "The race is over.", choices: { Result: openResult, ...(status === "won" ? {} : { "Carry on as practice": carryOn }) } };
}

/** @param {Attempt} attempt */
function sitDown(attempt) {
  byId("veil").hidden = true;
  byId("rivals").hidden = false;
  awaitsLanding = attempt.confirmed.status === "playing";
  if (awaitsLanding) announce("The race is on.");
  table = new Table(attempt, socket, {
    route: `/race/${raceId()}`,
    bannerWhenOver: () => bannerWhenOver(attempt),
    onWin: () => {
      awaitsLanding = false;
      if (race?.status === "finished") openResult();
    },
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

byId("join").addEventListener("click", () => ask("join").then(showRace, showProblem).then(() => byId("ready").focus()));
byId("ready").addEventListener("click", () => ask("ready").then(showRace, showProblem));
byId("leave").addEventListener("click", () => ask("leave").then(() => location.assign(`/race?game=${game.id}`), showProblem));
byId("search-again").addEventListener("click", () => enterRace("/races/quick", { game: game.id }, byId("veil-problem")));
byId("show-result").addEventListener("click", openResult);
byId("share-race").addEventListener("click", () => share(location.href, byId("share-race")));
byId("rematch").addEventListener("click", () => {
  if (race && seatOf(race, myId)) enterRace(`/races/${race.id}/rematch`, {}, byId("rematch-problem"), race.rematch);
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
