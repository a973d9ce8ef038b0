// The race's lobby: waiting, counting down, or watching others race.
import { byId, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { drawHosting, hostedNote, isInCharge } from "./hosting.js";
import { drawRacers, seatOf } from "./racers.js";
import { rematchOf } from "./result.js";

/** @import { Race } from "api-types" */

const OFFER_AFTER_MS = 10_000;
const PAGE_TITLE = document.title;
/** @type {number | undefined} */
let onlyRacerSince;
/** @type {"seated" | "unseated" | "watching"} */
let role = "watching";
let awaitsRematch = false;
let isExcluded = false;
let isOthersSearch = false;
/** @type {"removed" | "readmitted" | null} */
let removal = null;
let lastState = "";

/**
 * @param {Race} race
 * @param {string | null} myId
 * @param {{is_rematch: boolean, may_join: boolean}} terms
 */
export function drawLobby(race, myId, { is_rematch: isRematch, may_join: isAdmitted }) {
  const mine = seatOf(race, myId);
  const isWaiting = race.status === "waiting";
  const hasRoom = race.kind === "invited" && race.racers.length < race.seats;
  role = mine ? "seated" : role === "watching" ? role : "unseated";
  awaitsRematch = isRematch && hasRoom;
  isExcluded = isRematch && !isAdmitted;
  const isRemoved = race.removed.some(({ id }) => id === myId);
  removal = isRemoved ? "removed" : removal && isWaiting && !mine ? "readmitted" : null;
  // An error from an earlier state no longer applies, as when only the reply was lost.
  const state = [race.status, mine?.ready, race.viewer, removal].join();
  if (state !== lastState) showText(byId("overlay-problem"), null);
  lastState = state;
  const titles = {
    waiting: race.awaits_deal
      ? "Preparing the deal"
      : race.kind === "quick"
        ? "Finding an opponent"
        : isRematch
          ? "Rematch"
          : "Race lobby",
    countdown: mine ? "Get set" : "Watching the start",
    running: "Watching live",
    finished: "This race is over",
    cancelled: race.kind === "quick" ? "The search has stopped" : "This race was called off",
  };
  // After this player leaves a countdown, the rival goes on searching at this address.
  isOthersSearch = isWaiting && race.kind === "quick" && !mine;
  const title = isOthersSearch ? "You are not in this match" : titles[race.status];
  showText(byId("lobby-title"), isRemoved && race.status !== "running" ? "You were removed" : title);
  // Whoever is off in another tab, sending the link, can still see who has come.
  const headcount = isWaiting && race.racers.length > 1 ? `(${race.racers.length}) ` : "";
  const titlePrefix = race.status === "countdown" && mine ? "Get set! " : headcount;
  document.title = (mine && race.rematch_status === "waiting" ? "Rematch? " : titlePrefix) + PAGE_TITLE;
  drawRacers(byId("seats"), race, myId);
  drawHosting(race);
  byId("code").textContent = race.code;
  byId("time-limit").textContent = shortDuration(race.time_limit_s * 1000);

  const isSignedIn = race.viewer === myId;
  const mayJoin = isWaiting && hasRoom && !mine && isAdmitted && !isRemoved;
  const mayLeave = mine && isSignedIn && (isWaiting || race.status === "countdown");
  const maySearch = isOthersSearch || (race.status === "cancelled" && race.kind === "quick");
  const shown = {
    seats: !isOthersSearch,
    terms: isWaiting && !isOthersSearch,
    searching: isWaiting && race.kind === "quick" && !race.awaits_deal && mine,
    invitation: isWaiting && hasRoom && mine && !isRematch,
    join: mayJoin,
    ready: isWaiting && mayLeave && !mine.ready && !isInCharge(race),
    leave: mayLeave,
    "search-again": maySearch,
    "seat-name": mayJoin || maySearch,
    "show-result": race.status === "finished",
    elsewhere: !mayJoin && !mayLeave,
    "lobby-stays": race.kind === "invited" && !isRematch,
    "offer-lapses": isRematch,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  if (!shown.searching) byId("queues").hidden = true;
  onlyRacerSince =
    isWaiting && mayLeave && race.racers.length === 1 ? (onlyRacerSince ?? performance.now()) : undefined;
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
  byId("offers").hidden = onlyRacerSince === undefined || performance.now() - onlyRacerSince < OFFER_AFTER_MS;
  const note = byId("lobby-note");
  // A ticking note would be read out every second.
  note.ariaLive = race.ready_by || race.status === "running" ? "off" : "polite";
  showText(note, noteFor(race, until(race.ready_by ?? race.ends_at)));
}

/**
 * @param {Race} race
 * @param {number} msLeft
 */
function noteFor(race, msLeft) {
  const { status, kind, hosted, ready_by: readyBy, awaits_deal: awaitsDeal, racers, seats, rated } = race;
  const timeLeft = shortDuration(msLeft);
  if (status === "finished") return race.rematch_status && rematchOf(race, role === "seated")[1];
  if (isOthersSearch) return "You have no seat here, and this page is not looking for an opponent for you.";
  if (status === "cancelled")
    return kind === "quick" ? "You left the queue, or nobody came in time." : "Everyone left, or nobody came in time.";
  if (removal === "removed") return "The host has removed you from this race. You can stay to watch.";
  if (removal === "readmitted" && racers.length < seats) return "The host has let you back in. Take a seat to race.";
  if (role === "unseated" && !hosted) {
    return "You are no longer seated. Seats go to those who are ready in time, and not in another race.";
  }
  if (status === "running") return msLeft > 0 ? `${timeLeft} left. Cards stay hidden until the end.` : "Time is up.";
  if (status === "countdown") return rated ? "This race is rated." : null;
  if (awaitsDeal) return `${hosted ? "" : "Everyone is ready. "}The race starts as soon as its deal has been made.`;
  if (kind === "quick") return "Looking for someone near your rating.";
  if (isExcluded) return "A rematch is for those who raced. Stay to watch.";
  if (role !== "seated" && racers.length === seats) return "Every seat is taken. Stay to watch.";
  if (readyBy)
    return racers.every(({ ready }) => ready)
      ? `Waiting ${timeLeft} for the others.`
      : `Anyone not ready in ${timeLeft} loses their seat.`;
  if (hosted && (racers.length > 1 || role !== "seated")) return hostedNote(race);
  if (awaitsRematch)
    return `Waiting for ${seats === 2 ? "your rival" : "the others"} to accept. A rematch is not rated.`;
  if (racers.length === 1 && role === "seated")
    return `Invite ${seats === 2 ? "a friend" : `up to ${seats - 1} friends`} by link or code.`;
  return `${racers.length} of ${seats} seats taken. The race starts when all here are ready.`;
}
