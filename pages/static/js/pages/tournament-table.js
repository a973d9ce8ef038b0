// One deal of a tournament. The next is this page loaded again, so its clock starts only once the table is ready.
import { ApiError, api, onApiError } from "../lib/api.js";
import { renderedAt } from "../lib/clock.js";
import { button, byId, dialog, pause, showText } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { notePlayPress, wasPlayPressed } from "../lib/play-press.js";
import { recall, remember } from "../lib/storage.js";
import { Attempt } from "../play/attempt.js";
import { inWordsLeft, showDeadline } from "../play/deadline.js";
import { offerOneTap } from "../play/first-visit.js";
import { toast } from "../play/notices.js";
import { findSaved } from "../play/saved.js";
import { Socket } from "../play/socket.js";
import { Table } from "../play/table.js";
import { TournamentFeed, isOver } from "../tournament/feed.js";
import { drawStandings } from "../tournament/standings.js";
import { drawStrip } from "../tournament/strip.js";
import { ownPlace, timeLeft } from "../tournament/words.js";

/** @import { Game } from "../engine/declaration.js" */
/** @import { Snapshot } from "../play/attempt.js" */
/** @import { Banner } from "../play/notices.js" */
/** @import { State } from "../tournament/feed.js" */

/** @type {{game: Game, state: State}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const { deals } = config.state.tournament;
const RETRY_MS = 1000;
const LEADERS_SHOWN = 4;

const feed = new TournamentFeed(config.state, draw);
const route = `${feed.path}/play`;
/** @type {Table | undefined} */
let table;
const firstEntry = entryAtOpening();
let number = dealDue(firstEntry);
let msLeft = 0;
let hadEnding = false;

/** Out of the offline cache, the page is older than the end of the last deal that was played here. */
function entryAtOpening() {
  const ended = recall("endedDeal");
  const isOlder = ended?.route === route && ended.at > renderedAt;
  return isOlder ? { started: Number(ended.number), attempt: null } : config.state.tournament.entry;
}

/** @param {{started: number, attempt: string | null} | null} entry */
function dealDue(entry) {
  return (entry?.started ?? 0) + (entry?.attempt ? 0 : 1);
}

const toStandings = () => location.assign(feed.path);

/** @returns {{title: string, why: string, link: string} | null} why there is no more to play, unless it is for lack of deals */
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
  if (!table && feed.state !== config.state) number = dealDue(entry);
  showText(byId("deal-number"), `Deal ${number} of ${deals}`);
  drawStrip(byId("strip"), feed.state);
  const hasEnding = Boolean(ending());
  if (!table) return hasEnding || number > deals ? location.replace(feed.path) : undefined;
  if ((hasEnding || feed.isGone) && table.attempt.confirmed.status === "playing") table.link.resync();
  table.refreshBanner();
  if (dialog("result").open || (hasEnding && !hadEnding)) showResult();
  hadEnding = hasEnding;
}

function tick() {
  const before = msLeft;
  msLeft = feed.hasStarted && !isOver(feed.state.tournament) ? feed.msLeft : 0;
  showDeadline(msLeft ? inWordsLeft(msLeft, timeLeft) : game.name, msLeft, Boolean(table?.attempt.isInPlay));
  if (before && !msLeft) draw();
}

/** @param {Snapshot} ended */
function outcomeOf({ status, notice }) {
  if (status === "won") return notice ? "Won, but not counted" : `Deal ${number} won!`;
  return status === "resigned" ? `Deal ${number} resigned` : `Deal ${number} is over`;
}

function showResult() {
  if (!table) return;
  const { confirmed } = table.attempt;
  const end = ending();
  const hasNext = !end && nextNumber() <= deals;
  const place = ownPlace(feed.state);
  byId("result-title").textContent = end?.title ?? outcomeOf(confirmed);
  showText(
    byId("result-figures"),
    confirmed.status === "won"
      ? `${end ? `Deal ${number} won: ` : ""}${duration(confirmed.elapsed_ms)} · ${counted(confirmed.moves, "move")}`
      : null,
  );
  showText(byId("result-notice"), confirmed.notice);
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

function playNext() {
  notePlayPress(route);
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
function sitDown(attempt) {
  byId("veil").hidden = true;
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
    remember("endedDeal", { route, number, at: Date.parse(start) + elapsed });
    // A win's result waits for its last card to land, and an expired game's for the reason.
    if (status === "resigned") showResult();
    feed.refresh().then(() => status === "expired" && showResult());
  };
  attempt.addEventListener("change", followStatus);
  followStatus();
  draw();
}

/**
 * Asking again is safe: it gives the deal that is already in play.
 * @param {string | null} [resumed]
 * @returns {Promise<Snapshot>}
 */
async function askForDeal(resumed) {
  for (;;) {
    try {
      return await (resumed ? api("GET", `/attempts/${resumed}`) : api("POST", `${feed.path}/next`));
    } catch (error) {
      if (!(error instanceof ApiError && (error.isPassing || error.code === "not_started"))) throw error;
      const mayBeRunning = resumed || error.code === "offline";
      const clock = mayBeRunning
        ? "Your clock may have started: the cards will come as soon as the server answers."
        : "Your clock starts when the cards come.";
      showText(byId("veil-wait"), `${error.message} ${clock}`);
      byId("veil").hidden = false;
      await pause(Math.max(error.retryAfterMs, RETRY_MS));
      // No clock may start in a tab that nobody is looking at.
      while (document.hidden) await pause(RETRY_MS);
    }
  }
}

/** @param {string | null} [resumed] an attempt to fetch, for which no new clock can start */
async function deal(resumed) {
  button("start").disabled = true;
  showText(byId("veil-problem"), null);
  try {
    const snapshot = await askForDeal(resumed);
    remember(`seen:${game.id}`, true);
    sitDown(Attempt.from(game, snapshot));
  } catch (failure) {
    onApiError((error) =>
      ["no_more_deals", "tournament_over"].includes(error.code) ? location.replace(feed.path) : showVeil(error.message),
    )(failure);
  }
}

/** @param {string | null} problem */
function showVeil(problem) {
  showText(byId("veil-problem"), problem);
  showText(byId("veil-wait"), null);
  byId("veil").hidden = false;
  button("start").disabled = false;
  button("start").focus({ preventScroll: true });
}

function openTable() {
  const inPlay = firstEntry?.attempt ?? null;
  const saved = findSaved(route, inPlay);
  const mayStart = wasPlayPressed() && recall(`seen:${game.id}`);
  // Out of the offline cache, the page may be older than the game. Otherwise it knows best.
  const isCurrent = saved && (saved.confirmed.id === inPlay || Date.parse(saved.confirmed.started_at) > renderedAt);
  if (isCurrent) sitDown(new Attempt(game, saved));
  else if (inPlay || mayStart) deal(inPlay);
  else showVeil(null);
}

byId("start").addEventListener("click", () => deal(firstEntry?.attempt));
feed.connect();
setInterval(tick, 100);
tick();
draw();
offerOneTap();
openTable();
