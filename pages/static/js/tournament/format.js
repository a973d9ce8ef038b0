// Formats a tournament's times, scores and places.
import { counted, ordinal, shortDuration, timeAmong } from "../lib/format.js";

/** @import { Standing, TournamentState } from "api-types" */

const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];

/** @param {number} ms rounded up, so that zero is the moment itself */
export function timeLeft(ms) {
  if (ms < DAY_MS) return shortDuration(Math.ceil(ms / 1000) * 1000);
  const hours = Math.floor((ms % DAY_MS) / HOUR_MS);
  return counted(Math.floor(ms / DAY_MS), "day") + (hours ? ` ${hours} h` : "");
}

/** @param {Standing} row */
export const hasResult = ({ games }) => games.some(({ status }) => status !== "playing");

/**
 * The figure that ranks rows with the same number of wins.
 * @param {Standing} row
 * @param {"time" | "moves"} by
 * @param {Standing[]} rivals
 */
export function tieBreakText(row, by, rivals) {
  if (!row.wins) return hasResult(row) ? `${row.home} home` : "";
  const times = rivals.filter(({ wins }) => wins === row.wins).map((rival) => rival.elapsed_ms);
  return by === "time" ? timeAmong(row.elapsed_ms, times) : `${row.moves} moves`;
}

/**
 * @param {TournamentState} state
 * @returns {string | null} null until someone has a result
 */
export function ownPlace({ me, results, count }) {
  if (!me || ![me, ...results].some(hasResult)) return null;
  const isShared = results.some(({ rank, player }) => rank === me.rank && player.id !== me.player.id);
  return `${isShared ? "joint " : ""}${ordinal(me.rank)} of ${count}`;
}
