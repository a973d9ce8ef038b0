// How racers are named and listed, wherever they appear.
import { html } from "../lib/dom.js";
import { counted, duration, ordinal, shortDuration } from "../lib/format.js";

/**
 * @typedef {{id: string, name: string, bot: boolean}} Player
 *
 * @typedef {object} Racer
 * @property {Player} player
 * @property {"player" | "house" | "ghost"} kind
 * @property {Player | null} recording_of
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {string} status
 * @property {number} home
 * @property {number} moves
 * @property {number} score
 * @property {number | null} place
 * @property {number | null} elapsed_ms
 * @property {string | null} replay
 * @property {{rating: number, provisional: boolean} | null} rating
 * @property {number | null} rating_change
 *
 * @typedef {object} Race
 * @property {string} id
 * @property {string} url
 * @property {string} now
 * @property {string | null} code
 * @property {"invited" | "quick" | "house" | "ghost"} kind
 * @property {"waiting" | "countdown" | "running" | "finished" | "cancelled"} status
 * @property {number} seats
 * @property {boolean} rated
 * @property {string | null} ready_by
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {string | null} attempt
 * @property {string | null} rematch
 * @property {Racer[]} racers
 */

/**
 * A bot or a recording is always labelled as one.
 * @param {Pick<Racer, "player"> & Partial<Racer>} racer
 * @param {string} [myId]
 */
export function nameOf({ player, kind, recording_of: recorded }, myId) {
  const tag = kind === "ghost" ? "recording" : player.id === myId ? "you" : player.bot ? "bot" : "";
  const name = kind === "ghost" ? (recorded?.name ?? "A ghost") : player.name;
  return html("span", { class: "racer-name" }, html("bdi", {}, name), tag && html("span", { class: "tag" }, tag));
}

/** @param {Racer} racer */
function progressOf({ status, connected, home, moves, elapsed_ms: elapsed }) {
  if (status === "won") return `Won in ${shortDuration(elapsed ?? 0)}`;
  if (status === "resigned") return "Resigned";
  return `${home}/52 · ${connected || status !== "playing" ? counted(moves, "move") : "offline"}`;
}

/** @param {Racer} racer */
function readinessOf({ ready, connected, rating, score }) {
  const parts = [rating && `${rating.rating}${rating.provisional ? "?" : ""}`, score && counted(score, "win")];
  return [...parts, !connected && "Away", ready ? "Ready" : "Not ready"].filter(Boolean).join(" · ");
}

/**
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {string} myId
 */
export function drawRacers(list, race, myId) {
  const hasStarted = race.status === "running" || race.status === "finished";
  const rows = race.racers.map((racer, seat) => {
    const bar = html("progress", { max: 52, value: racer.home, "aria-label": "Cards home" });
    return html(
      "li",
      { class: `seat-${seat}${racer.connected || racer.status === "won" ? "" : " away"}` },
      nameOf(racer, myId),
      html("span", {}, hasStarted ? progressOf(racer) : readinessOf(racer)),
      hasStarted ? bar : "",
    );
  });
  list.replaceChildren(...rows);
}

/**
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {string} [myId]
 */
export function drawPlaces(list, race, myId) {
  const rows = [...race.racers.entries()].sort(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0));
  list.replaceChildren(
    ...rows.map(([seat, racer]) => {
      const { status, rating, rating_change: change } = racer;
      const result = status === "won" ? duration(racer.elapsed_ms ?? 0) : status === "resigned" ? "Resigned" : `${racer.home} home`;
      const rated = rating && change !== null ? `\n${rating.rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})` : "";
      const place = html("b", {}, ordinal(racer.place ?? 0));
      return html("li", { class: `seat-${seat}` }, place, nameOf(racer, myId), html("span", {}, result + rated));
    }),
  );
}
