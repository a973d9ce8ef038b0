// The clock, and who has entered or how they stand: what the lobby and the big screen share.
import { api, onApiError } from "../lib/api.js";
import { byId, html, pause, showText } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { playerLink } from "../lib/players.js";
import { drawStandings, redraw } from "./standings.js";
import { timeLeft } from "./words.js";

/** @import { Row, TournamentFeed } from "./feed.js" */

const MOST_NAMES = 40;
const NAMES_PAUSE_MS = 3000;
const LAST_SECONDS_MS = 10_000;

/** @type {{results: Row[]}} more entrants than the feed gives */
let fetched = { results: [] };
let isFetching = false;

/** @param {TournamentFeed} feed */
export function drawClock({ hasStarted, msLeft }) {
  showText(byId("clock-label"), hasStarted ? "On now, for another" : "Starts in");
  showText(byId("time-left"), timeLeft(msLeft));
  byId("time-left").classList.toggle("urgent", msLeft <= LAST_SECONDS_MS);
}

/**
 * @param {TournamentFeed} feed
 * @param {boolean} [isNobodys] whether to leave the viewer's own row unmarked
 */
export function drawField(feed, isNobodys = false) {
  const { hasStarted, trouble } = feed;
  const state = isNobodys ? { ...feed.state, me: null } : feed.state;
  showText(byId("link-state"), trouble && "Reconnecting…");
  showText(
    byId("field-title"),
    !state.count
      ? "No entrants"
      : hasStarted
        ? `Standings · ${counted(state.count, "player")}`
        : `${state.count} entered`,
  );
  byId("standings").hidden = !hasStarted;
  byId("names").hidden = hasStarted;
  if (hasStarted) return drawStandings(byId("standings"), state);

  const isShort = state.count > state.results.length;
  const known = [...state.results, ...(isShort ? fetched.results : []), ...(state.me ? [state.me] : [])];
  const players = new Map(known.map(({ player }) => [player.id, player.name]));
  const names = [...players].map(([id, name]) =>
    html("li", id === state.me?.player.id ? { class: "mine" } : {}, playerLink({ id, name })),
  );
  if (state.count > names.length) names.push(html("li", { class: "rest" }, `and ${state.count - names.length} more`));
  redraw(byId("names"), names);
  // Beyond the first names, a crowd's arrivals change only the count.
  if (isShort && Math.min(state.count, MOST_NAMES) !== fetched.results.length) fetchNames(feed, isNobodys);
}

/**
 * @param {TournamentFeed} feed
 * @param {boolean} isNobodys
 */
async function fetchNames(feed, isNobodys) {
  if (isFetching) return;
  isFetching = true;
  fetched = (await api("GET", `${feed.path}/standings?limit=${MOST_NAMES}`).catch(onApiError(() => {}))) ?? fetched;
  drawField(feed, isNobodys);
  await pause(NAMES_PAUSE_MS);
  isFetching = false;
  drawField(feed, isNobodys);
}
