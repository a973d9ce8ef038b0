// The clock, and who has entered or how they stand: what the lobby and the big screen share.
import { api, ignoreApiError } from "../lib/api.js";
import { byId, html, showText, sleep } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { playerLink } from "../lib/player-link.js";
import { timeLeft } from "./format.js";
import { drawStandings, redraw } from "./standings.js";

/** @import { Standing, TournamentState } from "api-types" */
/** @import { TournamentFeed } from "./feed.js" */

const MAX_NAMES = 40;
const NAMES_PAUSE_MS = 3000;
const LAST_SECONDS_MS = 10_000;

/** @type {{results: Standing[]}} more entrants than the feed gives */
let fetched = { results: [] };
let isFetching = false;

/**
 * @param {TournamentState} state
 * @param {boolean} hasStarted
 */
function titleOf({ tournament, count }, hasStarted) {
  if (count && hasStarted) return `Standings · ${counted(count, "player")}`;
  if (tournament.season) return hasStarted ? "Nobody has played yet" : "Every member is in";
  return count ? `${count} entered` : "No entrants";
}

/** @param {TournamentFeed} feed */
export function drawClock({ hasStarted, msLeft }) {
  showText(byId("clock-label"), hasStarted ? "Ends in" : "Starts in");
  showText(byId("time-left"), timeLeft(msLeft));
  byId("time-left").classList.toggle("urgent", msLeft <= LAST_SECONDS_MS);
}

/**
 * @param {TournamentFeed} feed
 * @param {boolean} [hidesOwnRow] whether to leave the viewer's own row unmarked
 */
export function drawEntrants(feed, hidesOwnRow = false) {
  const { hasStarted, error } = feed;
  const state = hidesOwnRow ? { ...feed.state, me: null } : feed.state;
  showText(byId("connection-state"), error && "Reconnecting…");
  showText(byId("entrants-title"), titleOf(state, hasStarted));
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
  if (isShort && Math.min(state.count, MAX_NAMES) !== fetched.results.length) fetchNames(feed, hidesOwnRow);
}

/**
 * @param {TournamentFeed} feed
 * @param {boolean} hidesOwnRow
 */
async function fetchNames(feed, hidesOwnRow) {
  if (isFetching) return;
  isFetching = true;
  fetched = (await api("GET", `${feed.path}/standings?limit=${MAX_NAMES}`).catch(ignoreApiError)) ?? fetched;
  drawEntrants(feed, hidesOwnRow);
  await sleep(NAMES_PAUSE_MS);
  isFetching = false;
  drawEntrants(feed, hidesOwnRow);
}
