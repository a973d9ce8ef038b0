// How racers are named and listed, wherever they appear.
import { html } from "../lib/dom.js";
import { counted, ordinal, timeAmong } from "../lib/format.js";
import { playerLink } from "../lib/player-link.js";

/** @import { Race, Racer } from "api-types" */

/**
 * A bot or a recording is always labelled as one.
 * @param {Pick<Racer, "player"> & Partial<Racer>} racer
 * @param {string | null} [myId]
 * @param {boolean} [isLink] never in a race in play, where a stray tap would leave the table
 */
export function nameOf({ player, kind, recording_of: recorded }, myId, isLink = false) {
  const tag = kind === "ghost" ? "recording" : myId && player.id === myId ? "you" : player.bot ? "bot" : "";
  const name = kind === "ghost" ? (recorded?.name ?? "A ghost") : player.name;
  const id = isLink && kind !== "house" ? (kind === "ghost" ? recorded : player)?.id : undefined;
  return html("span", { class: "racer-name" }, playerLink({ id, name }), tag && html("span", { class: "tag" }, tag));
}

/** @param {Racer[]} racers */
const finishingTimes = (racers) =>
  racers.flatMap(({ status, elapsed_ms: ms }) => (status === "won" && ms !== null ? [ms] : []));

/**
 * @param {Racer} racer
 * @param {Race} race
 * @returns {[string, string]} the headline and its detail
 */
function progressOf({ status, stopped, connected, home, moves, place, elapsed_ms: elapsed }, { racers }) {
  if (status === "won")
    return [ordinal(place ?? 0), elapsed === null ? "finished" : timeAmong(elapsed, finishingTimes(racers))];
  const isOffline = status === "playing" && !connected;
  const ending = stopped ? "stopped" : "resigned";
  const detail = status === "resigned" ? ending : isOffline ? "offline" : counted(moves, "move");
  return [place ? ordinal(place) : `${home}/52`, detail];
}

/**
 * @param {Racer} racer
 * @param {Race} race
 * @returns {[string, string]}
 */
function readinessOf(racer, race) {
  const { ready, connected, rating, score } = racer;
  const facts = [
    rating && `${rating.rating}${rating.provisional ? " (new)" : ""}`,
    score && counted(score, "win"),
    !connected && "away",
  ];
  const asksReadiness = race.kind === "invited" && race.status === "waiting";
  return [
    asksReadiness ? (badgeOf(racer, race) ?? (ready ? "Ready" : "Not ready")) : "",
    facts.filter(Boolean).join(" · "),
  ];
}

/**
 * @param {Racer} racer
 * @param {Race} race
 */
function badgeOf({ player }, { status, host, stand_in: standIn }) {
  if (status !== "waiting") return null;
  return player.id === host ? "Host" : player.id === standIn ? "Stand-in" : null;
}

/**
 * Rows are kept from one drawing to the next, so that their bars glide.
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {string | null} myId
 */
export function drawRacers(list, race, myId) {
  const hasStarted = race.status === "running" || race.status === "finished";
  while (list.children.length > race.racers.length) list.lastElementChild?.remove();
  for (const [seat, racer] of race.racers.entries()) {
    const row = list.children[seat] ?? list.appendChild(emptyRow());
    const [name, headline, detail, bar] = row.children;
    const isAway = !racer.connected && ["waiting", "playing"].includes(racer.status);
    row.className = `seat-${seat}`;
    row.classList.toggle("away", isAway);
    const hasBadge = Boolean(badgeOf(racer, race));
    row.classList.toggle("hosting", hasBadge);
    row.classList.toggle("ready", racer.ready && !hasStarted && !hasBadge);
    name.replaceWith(nameOf(racer, myId));
    [headline.textContent, detail.textContent] = hasStarted ? progressOf(racer, race) : readinessOf(racer, race);
    bar.setAttribute("value", String(racer.home));
    bar.toggleAttribute("hidden", !hasStarted);
  }
}

const emptyRow = () =>
  html(
    "li",
    {},
    html("span"),
    html("b", { class: "headline" }),
    html("span", { class: "detail" }),
    html("progress", { max: 52, "aria-label": "Cards home" }),
  );

/**
 * @param {Racer} racer
 * @param {Race} race
 */
function reasonOf({ reason, stopped, home, elapsed_ms: elapsed }, { racers }) {
  const reasons = {
    finished: elapsed === null ? "Finished" : timeAmong(elapsed, finishingTimes(racers)),
    others_resigned: racers.length === 2 ? "Rival resigned" : "The rest resigned",
    others_away: "Claimed",
    cards_home: `${home} home`,
    outrun: `${home} home`,
    away: `Away, ${home} home`,
    resigned: stopped ? `Stopped, ${home} home` : "Resigned",
  };
  return reason ? reasons[reason] : "";
}

/**
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {string | null} [myId]
 */
export function drawPlaces(list, race, myId) {
  const rows = [...race.racers.entries()].sort(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0));
  list.replaceChildren(
    ...rows.map(([seat, racer]) => {
      const { rating, rating_change: change } = racer;
      const rated =
        rating && change !== null ? `\n${rating.rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})` : "";
      const place = html("b", {}, ordinal(racer.place ?? 0));
      return html(
        "li",
        { class: `seat-${seat}` },
        place,
        nameOf(racer, myId, true),
        html("span", {}, reasonOf(racer, race) + rated),
      );
    }),
  );
}

/**
 * @param {Race} race
 * @param {string | null} myId
 */
export const seatOf = (race, myId) => race.racers.find(({ player }) => player.id === myId);
