// Draws live standings, with a mark for each deal.
import { html } from "../lib/dom.js";
import { counted, timeSpent } from "../lib/format.js";
import { playerLink } from "../lib/player-link.js";
import { hasResult, tieBreakText } from "./format.js";

/** @import { Standing, Tournament, TournamentGame, TournamentState } from "api-types" */

const MAX_MARKS = 10;
/** @type {Record<string, [string, string]>} each kind's sign, and its name */
const MARKS = {
  won: ["✓", "won"],
  lost: ["✕", "has no win that counts"],
  playing: ["•", "in play"],
  ahead: ["", "not begun"],
};

/** @param {TournamentGame | undefined} game */
function kindOf(game) {
  if (!game) return "ahead";
  if (game.status === "playing") return "playing";
  return game.status === "won" && game.counts ? "won" : "lost";
}

/**
 * @param {Standing} row
 * @param {Tournament} tournament
 */
export function progressOf({ games }, { deals, by }) {
  if (deals > MAX_MARKS) {
    const begun = games.at(-1)?.deal ?? 0;
    const bar = html("progress", { max: deals, value: begun, "aria-label": "Deals begun" });
    return html("span", { class: "marks many" }, bar, `${begun}/${deals}`);
  }
  const played = Array.from({ length: deals }, (_, index) => games.find(({ deal }) => deal === index + 1));
  const marks = played.map((game) => {
    const figure =
      kindOf(game) === "won" ? (by === "time" ? timeSpent(game?.elapsed_ms ?? 0) : String(game?.moves)) : "";
    return html("i", { class: kindOf(game) }, html("span", {}, MARKS[kindOf(game)][0]), html("small", {}, figure));
  });
  const label = played.map((game, index) => `Deal ${index + 1} ${MARKS[kindOf(game)][1]}`).join(", ");
  return html(
    "span",
    { class: `marks${deals <= MAX_MARKS / 2 ? " few" : ""}`, role: "img", "aria-label": label },
    ...marks,
  );
}

/**
 * Leaves the page alone if nothing has changed, so that no animation or selection is broken off.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
export function redraw(parent, children) {
  const isSame =
    children.length === parent.children.length &&
    children.every((child, index) => child.isEqualNode(parent.children[index]));
  if (!isSame) parent.replaceChildren(...children);
}

/**
 * @param {HTMLElement} list
 * @param {TournamentState} state
 * @param {number} [most] of the leaders. The viewer's own row follows them if need be.
 */
export function drawStandings(list, { tournament, results, me }, most) {
  const isMine = (/** @type {Standing} */ row) => row.player.id === me?.player.id;
  // Only `me` has the viewer's held wins.
  const top = results.slice(0, most).map((row) => (me && isMine(row) ? me : row));
  const rows = me && !top.some(isMine) ? [...top, me] : top;
  const items = rows.map((row) =>
    html(
      "li",
      isMine(row) ? { class: "mine", "aria-current": "true" } : {},
      html("b", { class: "rank" }, hasResult(row) ? String(row.rank) : "–"),
      playerLink(row.player),
      progressOf(row, tournament),
      html("b", { class: "wins" }, row.wins ? counted(row.wins, "win") : ""),
      html("span", { class: "spent" }, tieBreakText(row, tournament.by, [...results, ...rows])),
    ),
  );
  redraw(list, items);
}
