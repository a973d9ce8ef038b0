// Where a win stands among the day's results: a list while they are few, and then a histogram.
import { html, svg } from "../lib/dom.js";
import { counted, shortDuration, timeAmong } from "../lib/format.js";
import { playerLink } from "../lib/player-link.js";

/** @import { Bar, Leaderboard, LeaderboardRow } from "api-types" */

export const MAX_LIST_ROWS = 5;

/** @type {(by: string, score: number) => string} */
const label = (by, score) => (by === "time" ? shortDuration(score) : String(score));

/**
 * @param {Leaderboard} leaderboard
 * @param {string} by
 */
export function drawList({ results, me }, by) {
  const scoreOf = (/** @type {LeaderboardRow} */ row) => (by === "time" ? row.elapsed_ms : row.moves) ?? 0;
  const highest = Math.max(1, ...results.map(scoreOf));
  const rows = results.map((row) => {
    const isMine = row.player.id === me?.player.id;
    const bar = svg("rect", {
      class: isMine ? "mine" : "bar",
      width: `${Math.max(3, (100 * scoreOf(row)) / highest)}%`,
      height: "100%",
      rx: 2,
    });
    return html(
      "li",
      isMine ? { "aria-current": "true" } : {},
      html("span", {}, String(row.rank)),
      playerLink(isMine ? { name: "You" } : row.player),
      svg("svg", { class: "chart", "aria-hidden": "true" }, bar),
      html("span", {}, by === "time" ? timeAmong(scoreOf(row), results.map(scoreOf)) : String(scoreOf(row))),
    );
  });
  return html("ol", { class: "day-results", "aria-label": `The day's results by ${by}` }, ...rows);
}

/**
 * @param {Bar[]} bars
 * @param {string} by
 * @param {number} rank the player's. Their score would not find their bar, as the server counts rounded ones.
 */
export function drawHistogram(bars, by, rank) {
  const [width, base, room] = [400, 72, 54];
  const pitch = width / bars.length;
  const tallest = Math.max(...bars.map(({ count }) => count));
  const before = (/** @type {number} */ index) => bars.slice(0, index).reduce((total, { count }) => total + count, 0);
  const myBar = Math.max(
    0,
    bars.findLastIndex(({ count }, index) => count && before(index) < rank),
  );
  const heightOf = (/** @type {number} */ count) => count && Math.max(3, (room * count) / tallest);
  const summary = `The day's results by ${by}. ${counted(before(myBar), "player")} did clearly better than you.`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} 92`, role: "img", "aria-label": summary },
    svg("path", { class: "grid", d: `M0 ${base}H${width}` }),
    ...bars.map(({ count }, index) =>
      svg("rect", {
        class: index === myBar ? "mine" : "bar",
        x: index * pitch + 1.5,
        y: base - heightOf(count),
        width: pitch - 3,
        height: heightOf(count),
        rx: 2,
      }),
    ),
    svg(
      "text",
      { class: "mine", x: (myBar + 0.5) * pitch, y: base - heightOf(bars[myBar].count) - 5, "text-anchor": "middle" },
      "You",
    ),
    svg("text", { x: 0, y: 89 }, label(by, bars[0].from)),
    svg("text", { x: width / 2, y: 89, "text-anchor": "middle" }, `Everyone's ${by === "time" ? "times" : "moves"}`),
    svg("text", { x: width, y: 89, "text-anchor": "end" }, `${label(by, bars[bars.length - 1].from)}+`),
  );
}
