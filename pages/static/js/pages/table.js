// The daily and practice pages: finds or starts the attempt, and says what follows it.
import { ApiError, api, onApiError } from "../lib/api.js";
import { button, byId, dialog, html, pause, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { share } from "../lib/share.js";
import { recall, remember } from "../lib/storage.js";
import { Attempt } from "../play/attempt.js";
import { showBanner, toast } from "../play/notices.js";
import { showResult } from "../play/result.js";
import { findSaved } from "../play/saved.js";
import { Socket } from "../play/socket.js";
import { Table } from "../play/table.js";

/** @import { Game } from "../engine/rules.js" */
/** @import { Snapshot } from "../play/attempt.js" */
/** @import { Banner } from "../play/notices.js" */

/** @typedef {{daily?: string, seed?: string | null, layout?: string, difficulty?: number | null}} Start */

/** @type {{game: Game, start: Start | null, attempt: string | null, ranked: boolean, levels: Record<number, string>}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const PLAY_PRESSED_WITHIN_MS = 15_000;
const PAR_WAITS_MS = [2000, 3000, 3000, 4000, 8000, 10_000, 15_000, 15_000, 30_000, 30_000, 60_000];
const TRIES_AT_A_DEAL = 10;

/** @param {Start} start */
function pathOf({ daily, seed, layout }) {
  if (layout) return `/layout/${game.id}?${new URLSearchParams({ layout })}`;
  return daily ? `/daily/${game.id}/${daily}` : `/play/${game.id}/${seed}`;
}

const route = () => (config.start && !config.start.layout ? pathOf(config.start) : location.pathname);
const toastFailure = onApiError((error) => toast(error.message));

/**
 * @param {Start | null} start
 * @returns {Promise<Snapshot>}
 */
async function startAttempt(start) {
  await api("POST", "/guests");
  for (let tries = 1; ; tries += 1) {
    try {
      return await api("POST", "/attempts", { game: game.id, ...start });
    } catch (error) {
      const isComing = start?.difficulty && error instanceof ApiError && error.code === "unavailable";
      if (!isComing || tries === TRIES_AT_A_DEAL) throw error;
      toast("Finding a deal of that difficulty…");
      await pause(error.retryAfterMs);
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

/**
 * @param {Attempt} attempt
 * @param {boolean} [isFromStorage]
 */
function sitDown(attempt, isFromStorage = false) {
  const { id, date, seed } = attempt.confirmed;
  /** @type {Start} */
  const deal = date ? { daily: date } : (config.start ?? { seed });
  const open = (/** @type {Snapshot} */ next) => location.assign(`/attempts/${next.id}`);
  const again = () => startAttempt(deal).then((next) => (deal.layout ? open(next) : location.assign(pathOf(deal))), toastFailure);
  const carryOn = () => api("POST", `/replays/${attempt.confirmed.replay}/practice`).then(open, toastFailure);
  const review = () => location.assign(`/replay/${attempt.confirmed.replay}`);
  const result = () => showResult(game, attempt.confirmed, pathOf(deal));

  /** @returns {Banner} */
  function bannerWhenOver() {
    const { mode, status, elapsed_ms: elapsed, moves } = attempt.confirmed;
    if (status === "won") return { text: `Won in ${shortDuration(elapsed)} and ${moves} moves.`, choices: { Result: result } };
    return {
      text: status === "resigned" ? "You resigned this game." : "Time ran out on this game.",
      choices: { "Play it again": again, ...(attempt.confirmed.replay ? { [mode === "practice" ? "Carry on" : "Carry on as practice"]: carryOn, Review: review } : {}) },
    };
  }

  byId("veil").hidden = true;
  byId("again").addEventListener("click", again);
  byId("copy-link").hidden = false;
  byId("copy-link").addEventListener("click", () => share(location.origin + pathOf(deal), byId("copy-link")));
  byId("exports").hidden = !seed && !deal.layout;
  offerExport(byId("export-text"), `/attempts/${id}/layout`, "text");
  offerExport(byId("export-json"), `/attempts/${id}/layout`, "solvitaire");
  const name = deal.layout ? "Your own deal" : seed && !deal.daily ? `Deal ${seed}` : byId("deal-name").textContent;
  const nameDeal = () => (byId("deal-name").textContent = [name, config.levels[attempt.confirmed.difficulty ?? 0]].filter(Boolean).join(" · "));
  nameDeal();
  new Table(attempt, new Socket(`/attempts/${id}`), {
    route: route(),
    bannerWhenOver,
    onWin: result,
    // A saved game may be the last player's, on a shared device. It is forgotten by now.
    onGone: ({ message, code }) =>
      isFromStorage && code !== "csrf_failed"
        ? location.reload()
        : showBanner({ text: code === "csrf_failed" ? message : "You have been signed out.", choices: { Reload: () => location.reload() } }),
  });
  if (attempt.confirmed.status === "won") result();
  awaitPar(attempt, () => {
    nameDeal();
    if (dialog("result").open) result();
  });
}

async function deal() {
  button("start").disabled = true;
  try {
    const snapshot = await (config.attempt ? api("GET", `/attempts/${config.attempt}`) : startAttempt(config.start));
    remember(`seen:${game.id}`, true);
    if (config.start && "difficulty" in config.start) {
      config.start = { seed: snapshot.seed };
      history.replaceState(null, "", route());
    }
    sitDown(Attempt.from(game, snapshot));
  } catch (failure) {
    onApiError((error) => showVeil(error.message))(failure);
  }
}

/** @param {string | null} problem */
function showVeil(problem) {
  showText(byId("veil-problem"), problem);
  byId("veil").hidden = false;
  button("start").disabled = false;
  button("start").focus({ preventScroll: true });
}

function wasPlayPressed() {
  const pressed = recall("start");
  remember("start", null);
  return pressed?.path === location.pathname && Date.now() - pressed.at < PLAY_PRESSED_WITHIN_MS;
}

byId("start").addEventListener("click", deal);
const saved = findSaved(route(), config.attempt);
const mayStart = (wasPlayPressed() || !config.ranked) && recall(`seen:${game.id}`);
if (saved) sitDown(new Attempt(game, saved), true);
else if (config.attempt || mayStart) deal();
else showVeil(null);
