// The daily and practice pages: finds or starts the attempt, and says what follows it.
import { ApiError, api, create, onApiError } from "../lib/api.js";
import { renderedAt } from "../lib/clock.js";
import { button, byId, dialog, html, pause, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { wasPlayPressed } from "../lib/play-press.js";
import { share } from "../lib/share.js";
import { recall, remember } from "../lib/storage.js";
import { Attempt } from "../play/attempt.js";
import { Day } from "../play/day.js";
import { offerOneTap } from "../play/first-visit.js";
import { toast } from "../play/notices.js";
import { showResult } from "../play/result.js";
import { findEnded, findSaved } from "../play/saved.js";
import { Socket } from "../play/socket.js";
import { Table } from "../play/table.js";

/** @import { Game } from "../engine/declaration.js" */
/** @import { Snapshot } from "../play/attempt.js" */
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
 * @property {string | null} final_at
 * @property {Record<number, string>} levels
 */

/** @type {Config} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const PAR_WAITS_MS = [2000, 3000, 3000, 4000, 8000, 10_000, 15_000, 15_000, 30_000, 30_000, 60_000];
const LONGEST_WAIT_FOR_A_DEAL_MS = 5000;
const LOOK_AGAIN_MS = 2000;

/** @param {Start} start */
function pathOf({ daily, seed, layout }) {
  if (layout) return `/layout/${game.id}?${new URLSearchParams({ layout })}`;
  return daily ? `/daily/${game.id}/${daily}` : `/play/${game.id}/${seed}`;
}

const route = () => (config.start && !config.start.layout ? pathOf(config.start) : location.pathname);
const toastFailure = onApiError((error) => toast(error.message));

/**
 * @param {Start | null} start
 * @param {string} [purpose]
 * @returns {Promise<Snapshot>}
 */
const startAttempt = (start, purpose) => create("/attempts", { game: game.id, ...start }, purpose);

/**
 * Starts this page's game, however long its deal takes to come.
 * @returns {Promise<Snapshot>}
 */
async function startWhenReady() {
  const note = byId("veil-wait");
  for (let tries = 1; ; tries += 1) {
    try {
      return await startAttempt(config.start);
    } catch (error) {
      if (!(error instanceof ApiError && (error.awaitsDeal || error.isBusy || (tries > 1 && error.isPassing))))
        throw error;
      if (error.awaitsDeal)
        showText(
          note,
          `${error.message} ${config.ranked ? "Your clock starts when it comes." : "The game starts when it comes."}`,
        );
      if (error.isBusy) showText(note, "The site is busy. Your game starts as soon as there is room.");
      showText(byId("veil-problem"), null);
      byId("veil").hidden = false;
      await pause(Math.max(error.retryAfterMs, Math.min(500 * tries, LONGEST_WAIT_FOR_A_DEAL_MS)));
      // No clock may start in a tab that nobody is looking at.
      while (document.hidden) await pause(LOOK_AGAIN_MS);
    }
  }
}

/**
 * Par is worked out in the background, and may arrive after the cards or even after the win.
 * @param {Attempt} attempt
 * @param {() => void} onPar
 */
async function awaitPar(attempt, onPar) {
  for (const wait of attempt.confirmed.par === null ? PAR_WAITS_MS : []) {
    await pause(wait);
    const reply = await api("GET", `/attempts/${attempt.confirmed.id}`).catch(onApiError(() => {}));
    if (!reply?.par) continue;
    attempt.learnPar(reply);
    return onPar();
  }
}

/**
 * Asks before it downloads, or a live deal's refusal would show only as a failed download.
 * @param {HTMLElement} link
 * @param {string} path
 * @param {string} format
 */
function offerExport(link, path, format) {
  const href = `/api/v1${path}?format=${format}`;
  link.setAttribute("href", href);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    dialog("menu").close();
    api("GET", `${path}?format=solvitaire`).then(() => html("a", { href, download: "" }).click(), toastFailure);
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
 * @param {boolean} [mayBeAnothers] it was found in this browser, and the server has not vouched for it
 */
function sitDown(attempt, mayBeAnothers = false) {
  const { id, date, seed } = attempt.confirmed;
  /** @type {Start} */
  const deal = date ? { daily: date } : (config.start ?? { seed });
  const day = date && config.final_at ? new Day(date, config.final_at) : null;
  const open = (/** @type {Snapshot} */ next) => location.assign(`/attempts/${next.id}`);
  const again = () =>
    startAttempt(deal, "again").then(
      (next) => (deal.layout ? open(next) : location.assign(pathOf(deal))),
      toastFailure,
    );
  const carryOn = () => create(`/replays/${attempt.confirmed.replay}/practice`).then(open, toastFailure);
  const review = () => location.assign(`/replay/${attempt.confirmed.replay}`);
  const result = () => showResult(game, attempt.confirmed, pathOf(deal));

  /** @returns {Banner} */
  function bannerWhenOver() {
    const { mode, status, elapsed_ms: elapsed, moves, replay } = attempt.confirmed;
    /** @type {Record<string, () => void>} */
    const choices = {};
    if (status === "won") choices.Result = result;
    else if (config.win) choices.Result = () => location.assign(`/attempts/${config.win}`);
    if (day?.isClosed) choices["Today's deal"] = () => location.assign(`/daily/${game.id}`);
    if (status === "won") return { text: `Won in ${shortDuration(elapsed)} and ${moves} moves.`, choices };
    if (!day || day.takesNewGames) choices["Play it again"] = again;
    if (replay) choices[mode === "practice" ? "Carry on" : "Carry on as practice"] = carryOn;
    if (replay) choices.Review = review;
    if (status !== "resigned") return { text: "Time ran out on this game.", choices };
    return { text: config.win ? "You resigned this try. Your win stands." : "You resigned this game.", choices };
  }

  // So that a reload, or Back, finds this game even once it is over.
  history.replaceState({ attempt: id, route: route() }, "");
  byId("veil").hidden = true;
  byId("again").addEventListener("click", again);
  byId("copy-link").hidden = !deal.daily && !deal.seed && !deal.layout;
  byId("copy-link").addEventListener("click", () => share(linkTo(pathOf(deal)), byId("copy-link")));
  byId("exports").hidden = !seed && !deal.layout;
  offerExport(byId("export-text"), `/attempts/${id}/layout`, "text");
  offerExport(byId("export-json"), `/attempts/${id}/layout`, "solvitaire");
  const title = deal.layout ? "Your own deal" : seed && !deal.daily ? `Deal ${seed}` : byId("deal-name").textContent;
  /** @type {string | null} */
  let toldNotice = null;

  function nameDeal() {
    const { mode, league, notice, difficulty, status } = attempt.confirmed;
    const isUnranked = mode === "daily" && !league;
    const parts = [isUnranked && "Unranked", title, config.levels[difficulty ?? 0]];
    showText(byId("deal-name"), parts.filter(Boolean).join(" · "));
    showText(byId("resign-cost"), costOfResigning(attempt.confirmed));
    if (notice && notice !== toldNotice && status === "playing") toast(notice);
    toldNotice = notice;
  }

  function startAfresh() {
    table.keeper.release();
    history.replaceState(null, "");
    location.replace(pathOf(deal));
  }

  const table = new Table(attempt, new Socket(`/attempts/${id}`), {
    route: route(),
    bannerWhenOver,
    onWin: result,
    isTimeUp: () => Boolean(day?.isFinal),
    startAfresh,
    // On a shared device a saved game may be the last player's. Unless it holds moves, it just makes way.
    onSignedOut: () => mayBeAnothers && !attempt.pending.length && startAfresh(),
  });
  attempt.addEventListener("change", () => (mayBeAnothers = false), { once: true });
  attempt.addEventListener("change", nameDeal);
  nameDeal();
  day?.follow(table, route());
  if (attempt.confirmed.status === "won") result();
  awaitPar(attempt, () => dialog("result").open && result());
}

/** @param {Snapshot} snapshot */
function begin(snapshot) {
  remember(`seen:${game.id}`, true);
  if (config.start && "difficulty" in config.start) {
    config.start = { seed: snapshot.seed };
    history.replaceState(null, "", route());
  }
  sitDown(Attempt.from(game, snapshot));
}

/** @param {string | null} id of the game to resume, or else one is started */
async function deal(id) {
  button("start").disabled = true;
  try {
    begin(await (id ? api("GET", `/attempts/${id}`) : startWhenReady()));
  } catch (failure) {
    onApiError((error) => {
      const ended = id && error.isPassing && findEnded(id);
      if (ended) return sitDown(new Attempt(game, ended));
      // This tab's last game was another player's.
      if (id && id === lastShown && id !== config.attempt && !error.isPassing) {
        lastShown = null;
        return openTable();
      }
      showVeil(error.message);
      if (!id && config.ranked && error.isPassing) findStartedDaily(error);
    })(failure);
  }
}

/**
 * A start that got no answer may have worked. This only looks, since the player may have walked away.
 * @param {ApiError} error
 */
async function findStartedDaily(error) {
  const isWaiting = () => !byId("veil").hidden && !button("start").disabled;
  if (error.code === "offline")
    showVeil(`${error.message} Your clock may have started: if so, the cards will come as soon as it answers.`);
  while (isWaiting()) {
    const daily = await api("GET", `/dailies/${game.id}/${config.start?.daily}`).catch(onApiError(() => {}));
    if (daily && isWaiting())
      return daily.attempt
        ? deal(daily.attempt)
        : showVeil(`Your clock has not started. ${error.code === "offline" ? "Try again." : error.message}`);
    await pause(LOOK_AGAIN_MS);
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

/** @type {string | null} */
let lastShown = history.state?.route === route() ? history.state.attempt : null;
const resumed = () => (config.is_in_play ? config.attempt : (lastShown ?? config.attempt));

/** @param {Snapshot} attempt */
const isNewerThanPage = (attempt) => Date.parse(attempt.started_at) > renderedAt;

function openTable() {
  const saved = findSaved(route(), resumed());
  // Out of the offline cache, the page may be older than the game. Otherwise it knows best.
  const isOutdated = saved && config.attempt && saved.confirmed.id !== resumed() && !isNewerThanPage(saved.confirmed);
  const mayStart = ((wasPlayPressed() && !config.asks_first) || !config.ranked) && recall(`seen:${game.id}`);
  if (saved && !isOutdated) sitDown(new Attempt(game, saved), saved.confirmed.id !== config.attempt);
  else if (resumed() || mayStart) deal(resumed());
  else showVeil(null);
}

byId("start").addEventListener("click", () => deal(resumed()));
offerOneTap();
openTable();
