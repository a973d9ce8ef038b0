// The sheet over the felt: waiting, counting down, or watching others race.
import { byId, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { drawRacers } from "./racers.js";

/** @import { Race } from "./racers.js" */

const OFFER_AFTER_MS = 10_000;
/** @type {number | undefined} */
let aloneSince;

/**
 * @param {Race} race
 * @param {string} myId
 */
export function drawLobby(race, myId) {
  const mine = race.racers.find(({ player }) => player.id === myId);
  const isWaiting = race.status === "waiting";
  const hasRoom = race.kind === "invited" && race.racers.length < race.seats;
  const titles = {
    waiting: race.kind === "quick" ? "Finding an opponent" : "Race lobby",
    countdown: "Get set",
    running: "Watching live",
    finished: "This race is over",
    cancelled: "This race was called off",
  };
  showText(byId("lobby-title"), titles[race.status]);
  drawRacers(byId("seats"), race, myId);
  byId("code").textContent = race.code;
  byId("invitation").hidden = !(isWaiting && hasRoom && mine);
  byId("join").hidden = !(isWaiting && hasRoom && !mine);
  byId("ready").hidden = !(isWaiting && mine && !mine.ready);
  byId("leave").hidden = !(mine && (isWaiting || race.status === "countdown"));
  byId("elsewhere").hidden = !byId("join").hidden || !byId("leave").hidden;
  aloneSince = isWaiting && mine && race.racers.length === 1 ? (aloneSince ?? performance.now()) : undefined;
}

/**
 * The parts that change with time alone.
 * @param {Race} race
 * @param {number} now on the server's clock
 */
export function tickLobby(race, now) {
  const until = (/** @type {string | null} */ moment) => Date.parse(moment ?? "") - now;
  const seconds = Math.ceil(until(race.starts_at) / 1000);
  showText(byId("countdown"), race.status === "countdown" ? (seconds > 0 ? String(Math.min(3, seconds)) : "Go") : null);
  byId("offers").hidden = aloneSince === undefined || performance.now() - aloneSince < OFFER_AFTER_MS;
  const note = byId("lobby-note");
  // A ticking note would be read out every second.
  note.ariaLive = race.ready_by || race.status === "running" ? "off" : "polite";
  showText(note, noteFor(race, shortDuration(until(race.ready_by ?? race.ends_at))));
}

/**
 * @param {Race} race
 * @param {string} timeLeft
 */
function noteFor({ status, kind, ready_by: readyBy, racers, seats, rated }, timeLeft) {
  if (status === "running") return `${timeLeft} left. Cards and moves stay hidden until the end.`;
  if (status === "cancelled") return "Everyone left, or nobody came in time.";
  if (status === "countdown") return rated ? "This race is rated." : null;
  if (status !== "waiting") return null;
  if (kind === "quick") return "Looking for someone near your rating.";
  if (!readyBy) return `${racers.length} of ${seats} seats taken. The race starts when everyone is ready.`;
  return racers.every(({ ready }) => ready) ? `Waiting ${timeLeft} for the others.` : `Anyone not ready in ${timeLeft} loses their seat.`;
}
