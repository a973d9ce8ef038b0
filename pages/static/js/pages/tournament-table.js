// One deal of a tournament. The next is this page loaded again, so its clock starts only once the table is ready.
import { api } from "../lib/api.js";
import { renderedAt } from "../lib/clock.js";
import { byId, dialog, showText } from "../lib/dom.js";
import { counted, timeSpent } from "../lib/format.js";
import { recordPlayPress, wasPlayPressed } from "../lib/play-press.js";
import { Socket } from "../lib/socket.js";
import { readStored, writeStored } from "../lib/storage.js";
import { timeLeftText, showDeadline } from "../play/deadline.js";
import { HeldWin } from "../play/held-win.js";
import { toast } from "../play/notices.js";
import { Startup, clockNote, showStartScreen } from "../play/startup.js";
import { findGame } from "../play/store.js";
import { Table } from "../play/table.js";
import { TournamentFeed, isOver } from "../tournament/feed.js";
import { ownPlace, timeLeft } from "../tournament/format.js";
import { drawStandings } from "../tournament/standings.js";
import { drawStrip } from "../tournament/strip.js";

/** @import { Game, Snapshot, TournamentEntry, TournamentState } from "api-types" */
/** @import { Attempt } from "../play/attempt.js" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { Banner } from "../play/notices.js" */

/** @type {{game: Game, state: TournamentState}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const { deals } = config.state.tournament;
const LEADERS_SHOWN = 4;

const feed = new TournamentFeed(config.state, draw);
const route = `${feed.path}/play`;
/** @type {Table | undefined} */
let table;
/** @type {HeldWin | undefined} */
let hold;
const wantsNextDeal = wasPlayPressed();
const firstEntry = entryAtOpening();
let number = dealDue(firstEntry);
let msLeft = 0;
let hadEnding = false;

/**
 * A page from the offline cache is older than the end of the last deal played here.
 * That deal is shown again, unless the player has asked for the next or is playing it.
 */
function entryAtOpening() {
  const ended = readStored("endedDeal");
  if (ended?.route !== route || ended.at <= renderedAt) return config.state.tournament.entry;
  const hasMovedOn = wantsNextDeal || findGame("game", route);
  return { started: Number(ended.number), attempt: hasMovedOn ? null : ended.attempt };
}

/** @param {Omit<TournamentEntry, "status"> | null} entry */
function dealDue(entry) {
  return (entry?.started ?? 0) + (entry?.attempt ? 0 : 1);
}

const toStandings = () => location.assign(feed.path);

/** @returns {{title: string, why: string, link: string} | null} why play has ended early, if it has */
function ending() {
  const { status, entry } = feed.state.tournament;
  const isSettled = table?.attempt.confirmed.status !== "playing";
  // With a game still in play, the table itself offers to sign in.
  if (feed.isGone && isSettled)
    return { title: "You are out of this club", why: "Its tournaments are for its members.", link: "Leave the table" };
  if (status === "cancelled")
    return { title: "Cancelled", why: "An organiser has cancelled this tournament.", link: "See what was played" };
  if (entry?.status === "removed")
    return {
      title: "You were removed",
      why: "An organiser has removed you from this tournament.",
      link: "Watch the standings",
    };
  if (status === "finished" || (feed.hasStarted && !feed.msLeft))
    return { title: "Time is up", why: "The tournament is over.", link: "See the results" };
  return null;
}

/** Another tab may be further on. */
function nextNumber() {
  return Math.max(number + 1, dealDue(feed.state.tournament.entry));
}

function draw() {
  const { entry } = feed.state.tournament;
  if (table && entry?.attempt === table.attempt.confirmed.id) number = entry.started;
  const awaitsNewDeal = !table && !firstEntry?.attempt;
  if (awaitsNewDeal && feed.state !== config.state) number = dealDue(entry);
  showText(byId("deal-number"), `Deal ${number} of ${deals}`);
  drawStrip(byId("strip"), feed.state);
  const hasEnding = Boolean(ending());
  if (awaitsNewDeal && (hasEnding || number > deals)) location.replace(feed.path);
  if (!table) return;
  if ((hasEnding || feed.isGone) && table.attempt.confirmed.status === "playing") table.sender.resync();
  table.refreshBanner();
  if (dialog("result").open || (hasEnding && !hadEnding)) showResult();
  hadEnding = hasEnding;
}

function tick() {
  const before = msLeft;
  msLeft = feed.hasStarted && !isOver(feed.state.tournament) ? feed.msLeft : 0;
  showDeadline(msLeft ? timeLeftText(msLeft, timeLeft) : game.name, msLeft, Boolean(table?.attempt.isInPlay));
  if (before && !msLeft) draw();
}

/**
 * A held win has a notice of its own, which is kept up to date.
 * @param {Snapshot} ended
 */
const noticeOf = (ended) => (ended.fair_play === "held" ? null : ended.notice);

/** @param {Snapshot} ended */
function outcomeOf(ended) {
  const { status } = ended;
  if (status === "won") return noticeOf(ended) ? "Won, but not counted" : `Deal ${number} won!`;
  return status === "resigned" ? `Deal ${number} resigned` : `Deal ${number} is over`;
}

function showResult() {
  if (!table) return;
  const { confirmed } = table.attempt;
  const end = ending();
  const hasNext = !end && nextNumber() <= deals;
  // Until a win counts, the standings are without it, and their place is not the win's.
  const isLeftOut = hold?.answer ? hold.isHeld : confirmed.awaits_examination || confirmed.fair_play === "held";
  const place = isLeftOut ? null : ownPlace(feed.state);
  byId("result-title").textContent = end?.title ?? outcomeOf(confirmed);
  showText(
    byId("result-figures"),
    confirmed.status === "won"
      ? `${end ? `Deal ${number} won: ` : ""}${timeSpent(confirmed.elapsed_ms)} · ${counted(confirmed.moves, "move")}`
      : null,
  );
  showText(byId("result-notice"), noticeOf(confirmed));
  byId("standings").hidden = feed.isGone;
  drawStandings(byId("standings"), feed.state, LEADERS_SHOWN);
  showText(byId("next"), hasNext ? `Play deal ${nextNumber()} of ${deals}` : null);
  showText(byId("to-standings"), end?.link ?? (hasNext ? "Take a break" : "Watch the standings"));
  byId("to-standings").classList.toggle("primary", !hasNext);
  if (feed.isGone) byId("to-standings").setAttribute("href", "/tournaments");
  const note = hasNext ? "Your clock is stopped until you play on." : "That was your last deal.";
  showText(byId("result-note"), end?.why ?? `${place ? `You are ${place}. ` : ""}${note}`);
  if (dialog("result").open) return;
  for (const other of document.querySelectorAll("dialog")) other.close();
  toast(null);
  dialog("result").showModal();
}

function onExamined() {
  if (table?.attempt.confirmed.awaits_examination) feed.refresh();
  draw();
}

function playNext() {
  recordPlayPress(route);
  location.replace(route);
}

/**
 * @param {Attempt} attempt
 * @returns {Banner}
 */
function bannerWhenOver({ confirmed }) {
  const end = ending();
  if (end) return { text: end.why, choices: { [end.link]: toStandings } };
  if (nextNumber() > deals) return { text: "That was your last deal.", choices: { Standings: toStandings } };
  return { text: outcomeOf(confirmed), choices: { "Next deal": playNext } };
}

/** @param {Attempt} attempt */
function openTable(attempt) {
  table = new Table(attempt, new Socket(`/attempts/${attempt.confirmed.id}`), {
    route,
    ranksMoves: config.state.tournament.by === "moves",
    isTimeUp: () => attempt.confirmed.status === "playing" && Boolean(ending()),
    bannerWhenOver: () => bannerWhenOver(attempt),
    onWin: showResult,
  });
  let status = "playing";
  const followStatus = () => {
    if (attempt.confirmed.status === status) return;
    ({ status } = attempt.confirmed);
    const { started_at: start, elapsed_ms: elapsed } = attempt.confirmed;
    writeStored("endedDeal", { route, number, attempt: attempt.confirmed.id, at: Date.parse(start) + elapsed });
    // A win's result waits for its last card to land, and an expired game's for the reason.
    if (status === "resigned") showResult();
    if (status === "won") (hold = new HeldWin(attempt.confirmed.id, onExamined)).follow();
    feed.refresh().then(() => status === "expired" && showResult());
  };
  attempt.addEventListener("change", followStatus);
  followStatus();
  draw();
  if (status !== "playing") showResult();
}

/** @param {ApiError} error */
function waitNote(error) {
  return error.isTemporary || error.is("not_started") ? `${error.message} ${clockNote(error)}` : null;
}

feed.connect();
setInterval(tick, 100);
tick();
draw();
new Startup({
  game,
  route,
  attemptId: () => firstEntry?.attempt ?? null,
  knowsAttempt: true,
  onOpen: openTable,
  startScreen: {
    isSkipped: () => wantsNextDeal,
    // Asking again gives the deal that is already in play.
    start: () => api("POST", `${feed.path}/next`),
    waitNote,
    onError: (error) =>
      error.is("no_more_deals", "tournament_over") ? location.replace(feed.path) : showStartScreen(error.message),
  },
}).run();
