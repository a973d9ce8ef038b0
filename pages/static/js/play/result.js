// The win screen. It opens at once, and ranks fill in as the tally lands.
import { api, onApiError } from "../lib/api.js";
import { byId, dialog, html, showText, sleep } from "../lib/dom.js";
import { counted, ordinal, shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { share } from "../lib/share.js";
import { verdictsOn } from "./challenges.js";
import { HeldWin } from "./held-win.js";
import { MAX_LIST_ROWS, drawHistogram, drawList } from "./ranking-chart.js";

/** @import { ClubPlace, Game, Leaderboard, Snapshot } from "api-types" */

/** @typedef {`/leaderboards/${string}/${string}`} LeaderboardPath */

const TALLY_WAITS_MS = [0, 200, 300, 500, 1000, 2000, 4000, 8000, 15000];
const MAX_CLUBS = 2;

/**
 * @param {Game} game
 * @param {Snapshot} win
 * @param {string} dealPath where others can play the same deal
 */
export function showResult(game, win, dealPath) {
  drawWin(game, win, dealPath);
  if (!dialog("result").open) dialog("result").showModal();
  if (win.mode !== "daily") return showVerdicts(win, dealPath);

  // No rank is looked for until the win has been examined: an earlier win's could be taken for it.
  const hold = new HeldWin(win.id, () => {
    if (!hold.answer) byId("result-moves-rank").textContent = win.league && "Saved, to be ranked soon";
    else showExamined(game, win, dealPath, hold.isHeld).catch(onApiError(showRankFailure));
  });
  hold.follow();
}

const showRankFailure = () => (byId("result-moves-rank").textContent = "Rank not loaded");

/**
 * @param {Game} game
 * @param {Snapshot} known which may be from before the win was held, or counted
 * @param {string} dealPath
 * @param {boolean} isHeld
 */
async function showExamined(game, known, dealPath, isHeld) {
  if (isHeld) return void drawWin(game, { ...known, fair_play: "held", league: null }, dealPath);
  const win = known.fair_play === "held" ? await api("GET", `/attempts/${known.id}`) : known;
  const shareParts = drawWin(game, win, dealPath);
  showVerdicts(win, dealPath);
  if (win.league) await showStanding(game, win, shareParts);
}

/**
 * @param {Snapshot} win
 * @param {string} dealPath
 */
function showVerdicts(win, dealPath) {
  verdictsOn(win.id, dealPath).then((verdicts) => byId("result-verdicts").replaceChildren(...verdicts));
}

/**
 * @param {Game} game
 * @param {Snapshot} win
 * @param {string} dealPath
 * @returns {string[]} the share text's parts
 */
function drawWin(game, win, dealPath) {
  const isHeld = win.fair_play === "held";
  const beatPar = !isHeld && win.par !== null && win.moves < win.par;
  byId("result-title").textContent = beatPar ? "You beat par!" : "You won!";
  byId("result").classList.toggle("under-par", beatPar);
  byId("result-time").textContent = shortDuration(win.elapsed_ms);
  byId("result-moves").textContent = String(win.moves);
  byId("result-par").textContent = [againstPar(win), counted(win.undos, "undo"), win.assisted && "with help"]
    .filter(Boolean)
    .join(" · ");
  showText(byId("result-notice"), isHeld ? null : win.notice);
  byId("result-time-rank").textContent = "";
  byId("result-moves-rank").textContent = win.league && "Ranking…";
  if (isHeld) for (const id of ["result-chart", "result-clubs"]) byId(id).hidden = true;
  byId("again").textContent = win.league ? "Try for fewer moves" : "Play it again";
  byId("result-leaderboard").hidden = !win.league;
  byId("result-review").hidden = !win.replay;
  byId("result-review").setAttribute("href", `/replay/${win.replay}`);

  const shareParts = [`⏱ ${shortDuration(win.elapsed_ms)}`, `${win.moves} moves${win.par ? ` (par ${win.par})` : ""}`];
  if (win.assisted) shareParts.push("with help");
  if (win.paused_ms) shareParts.push("with a pause");
  if (win.date && !win.first) shareParts.push("not a first try");
  const title = `FaceUp ${game.name}, ${win.date ?? (win.seed ? `deal ${win.seed}` : "my own deal")}`;
  // A pasted layout has no result page: its link must hold the cards.
  const path = win.date || win.seed ? `/result/${win.id}` : dealPath;
  byId("share").hidden = win.voided || isHeld;
  byId("share").onclick = () => share(`${title}\n${shareParts.join(" · ")}\n${linkTo(path)}`, byId("share"));
  return shareParts;
}

/** @param {Snapshot} win */
function againstPar({ moves, par, par_is_proven: isProven }) {
  if (par === null) return null;
  if (moves === par && isProven) return `The shortest possible (${par})`;
  return moves === par
    ? `Right on par (${par})`
    : `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} par (${par})`;
}

/**
 * @param {Game} game
 * @param {Snapshot} win
 * @param {string[]} shareParts the share text's parts, which this adds to
 */
async function showStanding(game, win, shareParts) {
  /** @type {LeaderboardPath} */
  const path = `/leaderboards/${game.id}/${win.date}`;
  const by = win.first ? "time" : "moves";
  byId("result-leaderboard").setAttribute(
    "href",
    `/leaderboards/${game.id}?period=${win.date}&by=${by}&league=${win.league}`,
  );

  const byMoves = await rankingWith(win, path);
  if (!byMoves?.me) {
    byId("result-moves-rank").textContent = "Saved, to be ranked soon";
    return;
  }
  const [byTime, histogram, clubs, me] = await Promise.all([
    api("GET", `${path}?by=time&league=${win.league}&limit=${MAX_LIST_ROWS}`),
    api("GET", `${path}/histogram?by=${by}&league=${win.league}`),
    api("GET", `${path}/clubs?by=${by}&league=${win.league}`),
    api("GET", "/me"),
  ]);

  /** @param {Leaderboard} leaderboard */
  const rankOn = ({ me: row, count }) => row && `${ordinal(row.rank)} of ${count}`;
  const best = byMoves.me.moves ?? win.moves;
  byId("result-time-rank").textContent = (win.first && rankOn(byTime)) || "First tries only";
  byId("result-moves-rank").textContent = best < win.moves ? `Your ${best}: ${rankOn(byMoves)}` : rankOn(byMoves);
  const leaderboard = win.first ? byTime : byMoves;
  byId("result-chart").hidden = !leaderboard.me;
  if (leaderboard.me)
    byId("result-chart").replaceChildren(
      leaderboard.count > MAX_LIST_ROWS
        ? drawHistogram(histogram.results, by, leaderboard.me.rank)
        : drawList(leaderboard, by),
    );
  showClubPlaces(clubs.results, `game=${game.id}&period=${win.date}&by=${by}&league=${win.league}`);

  const streak = me.streaks.all.current;
  byId("result-streak").hidden = !streak;
  byId("result-streak-days").textContent = `${streak}-day streak`;
  byId("result-name").hidden = me.registered;
  byId("result-player").textContent = me.name;
  if (streak > 1) shareParts.push(`🔥 ${streak}`);
}

/**
 * The leaderboard by moves, once the win has been tallied. Null if that takes too long.
 * @param {Snapshot} win
 * @param {LeaderboardPath} path
 */
async function rankingWith(win, path) {
  for (const wait of TALLY_WAITS_MS) {
    await sleep(wait);
    const leaderboard = await api("GET", `${path}?by=moves&league=${win.league}&limit=${MAX_LIST_ROWS}`);
    if ((leaderboard.me?.moves ?? Infinity) <= win.moves) return leaderboard;
  }
  return null;
}

/**
 * @param {ClubPlace[]} places
 * @param {string} query picks this leaderboard on a club's page
 */
function showClubPlaces(places, query) {
  const lines = places
    .slice(0, MAX_CLUBS)
    .flatMap(({ club, rank, count }) => [
      html("br"),
      html("b", {}, `${ordinal(rank)} of ${count}`),
      " in ",
      html("a", { href: `/clubs/${club.id}?${query}` }, html("bdi", {}, club.name)),
    ]);
  byId("result-clubs").hidden = !lines.length;
  byId("result-clubs").replaceChildren(...lines.slice(1));
}
