// The daily and practice pages: finds or starts the attempt, and offers what to do after it.
import { api, create, ignoreApiError, onApiError } from "../lib/api.js";
import { button, byId, dialog, html, showText, sleep } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { wasPlayPressed } from "../lib/play-press.js";
import { share } from "../lib/share.js";
import { Socket } from "../lib/socket.js";
import { DailyDeadline } from "../play/daily-deadline.js";
import { Ending } from "../play/ending.js";
import { toast } from "../play/notices.js";
import { Startup, clockNote, showStartScreen } from "../play/startup.js";
import { Table } from "../play/table.js";

/** @import { Game, Snapshot } from "api-types" */
/** @import { Attempt } from "../play/attempt.js" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { Banner } from "../play/notices.js" */

/** @typedef {{daily?: string, seed?: string | null, layout?: string, difficulty?: number | null}} Start */

/**
 * @typedef {object} Config
 * @property {Game} game
 * @property {Start | null} start
 * @property {string | null} attempt
 * @property {boolean} is_in_play whether that attempt is
 * @property {string | null} win the player's first at this daily
 * @property {boolean} ranked
 * @property {boolean} asks_first whether to show the start screen even to someone who pressed Play
 * @property {string | null} closes_at
 * @property {string | null} final_at
 * @property {Record<number, string>} levels
 * @property {boolean} is_mistake whether the game begins just before a move that once lost it
 */

/** @type {Config} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const PAR_WAITS_MS = [2000, 3000, 3000, 4000, 8000, 10_000, 15_000, 15_000, 30_000, 30_000, 60_000];
const POLL_MS = 2000;

/** @param {Start} start */
function pathOf({ daily, seed, layout }) {
  if (layout) return `/layout/${game.id}?${new URLSearchParams({ layout })}`;
  return daily ? `/daily/${game.id}/${daily}` : `/play/${game.id}/${seed}`;
}

const route = () => (config.start && !config.start.layout ? pathOf(config.start) : location.pathname);
const toastFailure = onApiError((error) => {
  dialog("result").close(); // or it would cover the toast
  toast(error.message);
});

/**
 * @param {Start | null} start
 * @param {string} [purpose]
 */
const startAttempt = (start, purpose) => create("/attempts", { game: game.id, ...start }, purpose);

/** @type {(error: ApiError, tries: number) => string | null} */
function waitNote(error, tries) {
  if (error.isBusy) return "The site is busy. Your game starts as soon as there is room.";
  if (!error.awaitsDeal && !(tries > 1 && error.isTemporary)) return null;
  if (!config.ranked) return `${error.message} The game starts when the cards come.`;
  return `${error.message} ${clockNote(error)}`;
}

/**
 * Par is worked out in the background, and may arrive after the cards or even after the win.
 * @param {Attempt} attempt
 * @param {() => void} onPar
 */
async function awaitPar(attempt, onPar) {
  for (const wait of attempt.confirmed.par === null ? PAR_WAITS_MS : []) {
    await sleep(wait);
    const reply = await api("GET", `/attempts/${attempt.confirmed.id}`).catch(ignoreApiError);
    if (!reply?.par) continue;
    attempt.learnPar(reply);
    return onPar();
  }
}

/**
 * Asks before it downloads, or a live deal's refusal would show only as a failed download.
 * @param {HTMLElement} link
 * @param {string} id the attempt's
 * @param {string} format
 */
function offerExport(link, id, format) {
  const href = `/api/v1/attempts/${id}/layout?format=${format}`;
  link.setAttribute("href", href);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    dialog("menu").close();
    api("GET", `/attempts/${id}/layout?format=solvitaire`).then(
      () => html("a", { href, download: "" }).click(),
      toastFailure,
    );
  });
}

/** @param {Snapshot} attempt */
function costOfResigning({ mode, league, first }) {
  if (mode !== "daily") return "If this is your first game on this deal, it will count as a loss.";
  if (!league) return "This try is not ranked, so no place on the leaderboards is at stake.";
  if (config.win) return "Your win stands. You give up only this try.";
  if (!first) return "You give up only this try, which could not set a time.";
  return "Only your first attempt can set a time today. Restart keeps that chance, and resigning gives it up.";
}

/**
 * @param {Attempt} attempt
 * @param {boolean} isSaved
 */
function openTable(attempt, isSaved) {
  const { id, date, seed } = attempt.confirmed;
  // It was found in this browser, and the server has yet to confirm whose it is.
  let isOwnerUnknown = isSaved && attempt.confirmed.status === "playing" && id !== config.attempt;
  const difficulty = config.start?.difficulty;
  if (config.start && "difficulty" in config.start) {
    config.start = { seed };
    history.replaceState(null, "", route());
  }
  /** @type {Start} */
  const deal = date ? { daily: date } : (config.start ?? { seed });
  const day = date && config.closes_at && config.final_at ? new DailyDeadline(config.closes_at, config.final_at) : null;
  const open = (/** @type {Snapshot} */ next) => location.assign(`/attempts/${next.id}`);
  const again = () =>
    startAttempt(deal, "again").then(
      (next) => (deal.layout ? open(next) : location.assign(pathOf(deal))),
      toastFailure,
    );
  const carryOn = (/** @type {string} */ replay) => create(`/replays/${replay}/practice`).then(open, toastFailure);
  const review = () => location.assign(`/replay/${attempt.confirmed.replay}`);
  const ending = new Ending(attempt, { dealPath: pathOf(deal), difficulty, onAgain: again });
  const result = () => ending.show();

  /** @returns {Banner} */
  function bannerWhenOver() {
    const { mode, status, elapsed_ms: elapsed, moves, replay } = attempt.confirmed;
    /** @type {Record<string, () => void>} */
    const choices = {};
    if (status === "won" || date) choices.Result = result;
    if (status === "won") return { text: `Won in ${shortDuration(elapsed)} and ${moves} moves.`, choices };
    if (!day || day.takesNewGames) choices["Play it again"] = again;
    if (replay) choices[mode === "practice" ? "Carry on" : "Carry on as practice"] = () => carryOn(replay);
    if (replay && !date) choices.Review = review;
    if (status !== "resigned") return { text: "Time ran out on this game.", choices };
    return { text: config.win ? "You resigned this try. Your win stands." : "You resigned this game.", choices };
  }

  // So that a reload, or Back, finds this game even once it is over.
  history.replaceState({ attempt: id, route: route() }, "");
  byId("copy-link").hidden = !deal.daily && !deal.seed && !deal.layout;
  byId("copy-link").addEventListener("click", () => share(linkTo(pathOf(deal)), byId("copy-link")));
  byId("exports").hidden = !seed && !deal.layout;
  offerExport(byId("export-text"), id, "text");
  offerExport(byId("export-json"), id, "solvitaire");
  const pasted = config.is_mistake ? "Your mistake" : "Your own deal";
  const title = deal.layout ? pasted : seed && !deal.daily ? `Deal ${seed}` : byId("deal-name").textContent;
  /** @type {string | null} */
  let toldNotice = null;

  function nameDeal() {
    const { mode, league, notice, difficulty, status, replay } = attempt.confirmed;
    const isUnranked = mode === "daily" && !league;
    const parts = [isUnranked && "Unranked", title, config.levels[difficulty ?? 0]];
    showText(byId("deal-name"), parts.filter(Boolean).join(" · "));
    showText(byId("resign-cost"), costOfResigning(attempt.confirmed));
    byId("analyse").hidden = !replay;
    byId("analyse").setAttribute("href", `/analysis/${game.id}?replay=${replay}`);
    // A try at a mistake plainly begins part-way, and the notice would cover the coach.
    if (notice && notice !== toldNotice && status === "playing" && !config.is_mistake) toast(notice);
    toldNotice = notice;
  }

  function startAfresh() {
    table.autosave.release();
    history.replaceState(null, "");
    location.replace(pathOf(deal));
  }

  const table = new Table(attempt, new Socket(`/attempts/${id}`), {
    route: route(),
    hasCoach: config.is_mistake,
    bannerWhenOver,
    onWin: result,
    onLoss: () => date && result(),
    isTimeUp: () => Boolean(day?.isFinal),
    startAfresh,
    // On a shared device a saved game may be the last player's. With no pending moves, it is replaced.
    onSignedOut: () => isOwnerUnknown && !attempt.pending.length && startAfresh(),
  });
  attempt.addEventListener("change", () => (isOwnerUnknown = false), { once: true });
  attempt.addEventListener("change", nameDeal);
  nameDeal();
  day?.follow(table, route());
  if (attempt.confirmed.status === "won") result();
  awaitPar(attempt, () => ending.refresh());
}

/** @type {(error: ApiError, id: string | null) => void} */
function onStartupError(error, id) {
  // This tab's last game was another player's.
  if (id && id === lastShown && id !== config.attempt) {
    lastShown = null;
    return startup.run();
  }
  showStartScreen(error.message);
  if (config.ranked && config.start?.daily && error.isTemporary) findStartedDaily(error, config.start.daily);
}

/**
 * A start that got no answer may have worked. This starts nothing, since the player may have walked away.
 * @param {ApiError} error
 * @param {string} date
 */
async function findStartedDaily(error, date) {
  const isWaiting = () => !byId("overlay").hidden && !button("start").disabled;
  if (error.is("offline")) showStartScreen(`${error.message} ${clockNote(error)}`);
  while (isWaiting()) {
    const daily = await api("GET", `/dailies/${game.id}/${date}`).catch(ignoreApiError);
    if (daily && isWaiting())
      return daily.attempt
        ? startup.load(daily.attempt)
        : showStartScreen(`Your clock has not started. ${error.code === "offline" ? "Try again." : error.message}`);
    await sleep(POLL_MS);
  }
}

/** @type {string | null} */
let lastShown = history.state?.route === route() ? history.state.attempt : null;
const startup = new Startup({
  game,
  route: route(),
  attemptId: () => (config.is_in_play ? config.attempt : (lastShown ?? config.attempt)),
  // A signed-out player's page names no game, and their unsent moves must still be shown.
  knowsAttempt: Boolean(config.attempt),
  onOpen: openTable,
  startScreen: {
    isSkipped: () => (wasPlayPressed() && !config.asks_first) || !config.ranked,
    start: () => startAttempt(config.start),
    waitNote,
    onError: onStartupError,
  },
});
startup.run();
