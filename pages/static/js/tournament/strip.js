// The one line above the table: the player's place, and whom they are chasing.
import { html } from "../lib/dom.js";
import { counted, ordinal } from "../lib/format.js";
import { hasResult, ownPlace, tieBreakText } from "./format.js";
import { progressOf, redraw } from "./standings.js";

/** @import { TournamentState } from "api-types" */

const MAX_RIVALS = 3;

/**
 * @param {HTMLElement} strip
 * @param {TournamentState} state
 */
export function drawStrip(strip, state) {
  const { me, results, count, tournament } = state;
  const others = results.filter((row) => row.player.id !== me?.player.id && hasResult(row));
  const rivals = others.slice(0, MAX_RIVALS).map((row) => {
    const score = [
      row.wins && counted(row.wins, "win"),
      tieBreakText(row, tournament.by, me ? [...results, me] : results),
    ]
      .filter(Boolean)
      .join(", ");
    return html(
      "span",
      { class: "rival" },
      html("span", {}, ordinal(row.rank)),
      html("bdi", {}, row.player.name),
      html("span", {}, score),
    );
  });
  const place = html("b", { class: "place" }, ownPlace(state) ?? counted(count, "player"));
  redraw(strip, [place, ...(me ? [progressOf(me, tournament)] : []), ...rivals]);
}
