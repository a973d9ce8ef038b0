// The messages that a racer sees during the race.
import { ordinal, shortDuration } from "../lib/format.js";
import { seatOf } from "./racers.js";

/** @import { Race, Racer } from "api-types" */

/**
 * Names no one: the bars do that, and a notice would turn a name like "AS" into a card.
 * @param {Race} before
 * @param {Race} race
 * @param {string | null} myId
 */
export function newsOfRivals(before, race, myId) {
  if (race.status !== "running") return null;
  const mine = seatOf(race, myId);
  const ended = race.racers.findLast(
    (racer, seat) => racer !== mine && before.racers[seat]?.status === "playing" && racer.status !== "playing",
  );
  if (!ended) return null;
  const who = !mine ? "A racer" : race.racers.length === 2 ? "Your rival" : "A rival";
  if (ended.status === "resigned") return `${who} resigned.`;
  const nextPlace = race.racers.filter(({ status }) => status === "won").length + 1;
  const advice = mine?.status === "playing" && !mine.place ? ` Play on for ${ordinal(nextPlace)}.` : "";
  return `${who} finished in ${shortDuration(ended.elapsed_ms ?? 0)}.${advice}`;
}

/**
 * For the only racer who is still playing, whose place is therefore certain.
 * @param {Race} race
 * @param {Racer | undefined} mine
 */
export function placeInPlay({ racers }, mine) {
  if (mine?.status !== "playing" || !mine.place) return null;
  const news =
    racers.length === 2
      ? ["Your rival has finished.", "Your rival has resigned."]
      : ["The others have finished.", "The others have resigned."];
  const reason = news[Number(mine.reason === "others_resigned")];
  return `${reason} You are ${ordinal(mine.place)}, whether you stop or play on.`;
}

/**
 * Since when everyone else in play has been away, if this racer is ahead of them all.
 * @param {Race} race
 * @param {Racer | undefined} mine
 * @returns {number | null} on the server's clock
 */
export function rivalsAwaySince({ status, racers }, mine) {
  if (status !== "running" || mine?.status !== "playing") return null;
  const rivals = racers.filter((racer) => racer !== mine && racer.status === "playing");
  if (!rivals.length || rivals.some(({ away_since: since, home }) => !since || home >= mine.home)) return null;
  return Math.max(...rivals.map(({ away_since: since }) => Date.parse(since ?? "")));
}

/** @param {Race} race one that this racer can claim */
export function offerToClaim({ racers }) {
  return racers.length === 2
    ? "Your rival has been away for a minute, and you are ahead."
    : "Everyone else in play has been away for a minute, and you are ahead of them.";
}

/**
 * @param {Race} race
 * @param {Racer | undefined} mine
 * @param {boolean} mayClaim
 */
export function costOfResigning(race, mine, mayClaim) {
  const { racers } = race;
  if (mine?.place) return `You will still be ${ordinal(mine.place)}.`;
  if (mayClaim) return "This claims the race: you will be placed ahead of everyone who is away.";
  if (rivalsAwaySince(race, mine)) {
    return "You will be placed below those who are away. After a minute's absence, you can claim the race.";
  }
  const place = racers.filter(({ status }) => status !== "resigned").length;
  return `You will be placed ${place === racers.length ? "last" : ordinal(place)}.`;
}

/**
 * @param {string} status of this racer's attempt, which can be known before their place is
 * @param {Race | undefined} race
 * @param {Racer | undefined} mine
 */
export function whileOthersPlay(status, race, mine) {
  if (status === "playing" || status === "expired")
    return "The race is over. The result follows once you are connected.";
  const place = mine?.place && ordinal(mine.place);
  const outcome =
    status === "won"
      ? place
        ? `You finished ${place}!`
        : "You finished!"
      : place
        ? `You resigned, and are ${place}.`
        : "You resigned.";
  if (!race) return `${outcome} The result follows once you are connected.`;
  if (!race.closes_at) return `${outcome} The result follows when everyone is done.`;
  return race.racers.length === 2
    ? `${outcome} Your rival is away, so the result follows within a minute.`
    : `${outcome} The rest are away, so the result follows within a minute.`;
}
