// The one line above the table: the player's place, and whom they are chasing.
import { html } from "../lib/dom.js";
import { counted, ordinal } from "../lib/format.js";
import { progressOf, redraw } from "./standings.js";
import { hasResult, ownPlace, spent } from "./words.js";

/** @import { State } from "./feed.js" */

const MOST_RIVALS = 3;

/**
 * @param {HTMLElement} strip
 * @param {State} state
 */
export function drawStrip(strip, state) {
  const { me, results, count, tournament } = state;
  const others = results.filter((row) => row.player.id !== me?.player.id && hasResult(row));
  const rivals = others.slice(0, MOST_RIVALS).map((row) => {
    const score = [row.wins && counted(row.wins, "win"), spent(row, tournament.by)].filter(Boolean).join(", ");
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
