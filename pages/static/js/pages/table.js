// The daily and practice pages: finds or starts the attempt, and says what follows it.
import { api, onApiError } from "../lib/api.js";
import { button, byId, showText } from "../lib/dom.js";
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

/** @typedef {{daily?: string, seed?: string | null}} Start */

/** @type {{game: Game, start: Start | null, attempt: string | null, ranked: boolean}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;
const PLAY_PRESSED_WITHIN_MS = 15_000;

/** @param {Start} start */
const pathOf = ({ daily, seed }) => (daily ? `/daily/${game.id}/${daily}` : `/play/${game.id}/${seed}`);
const route = () => (config.start ? pathOf(config.start) : location.pathname);
const toastFailure = onApiError((error) => toast(error.message));

/**
 * @param {Start | null} start
 * @returns {Promise<Snapshot>}
 */
async function startAttempt(start) {
  await api("POST", "/guests");
  return api("POST", "/attempts", { game: game.id, ...start });
}

/**
 * @param {Attempt} attempt
 * @param {boolean} [isFromStorage]
 */
function sitDown(attempt, isFromStorage = false) {
  const { id, date, seed } = attempt.confirmed;
  /** @type {Start} */
  const deal = date ? { daily: date } : (config.start ?? { seed });
  const again = () => startAttempt(deal).then(() => location.assign(pathOf(deal)), toastFailure);
  const carryOn = () => api("POST", `/attempts/${id}/practice`).then((next) => location.assign(`/attempts/${next.id}`), toastFailure);
  const result = () => showResult(game, attempt.confirmed, pathOf(deal));

  /** @returns {Banner} */
  function bannerWhenOver() {
    const { status, elapsed_ms: elapsed, moves } = attempt.confirmed;
    if (status === "won") return { text: `Won in ${shortDuration(elapsed)} and ${moves} moves.`, choices: { Result: result } };
    const isLive = attempt.confirmed.seed === null;
    return {
      text: status === "resigned" ? "You resigned this game." : "Time ran out on this game.",
      choices: { "Play it again": again, ...(isLive ? {} : { "Carry on as practice": carryOn }) },
    };
  }

  byId("veil").hidden = true;
  byId("again").addEventListener("click", again);
  byId("copy-link").hidden = false;
  byId("copy-link").addEventListener("click", () => share(location.origin + pathOf(deal), byId("copy-link")));
  if (seed && !date && !config.start?.daily) byId("deal-name").textContent = `Deal ${seed}`;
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
}

async function deal() {
  button("start").disabled = true;
  try {
    const snapshot = await (config.attempt ? api("GET", `/attempts/${config.attempt}`) : startAttempt(config.start));
    remember(`seen:${game.id}`, true);
    if (config.start && !config.start.daily && !config.start.seed) {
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
