// What a racer is told as the race goes on.
import { ordinal, shortDuration } from "../lib/format.js";
import { seatOf } from "./racers.js";

/** @import { Race, Racer } from "./racers.js" */

/**
 * Names no one: the bars do that, and a notice would turn a name like "AS" into a card.
 * @param {Race} before
 * @param {Race} race
 * @param {string} myId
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
  const prospect = mine?.status === "playing" ? ` Play on for ${ordinal(nextPlace)}.` : "";
  return `${who} finished in ${shortDuration(ended.elapsed_ms ?? 0)}.${prospect}`;
}

/**
 * @param {string} status of this racer's attempt, which can be known before their place is
 * @param {Racer | undefined} mine
 */
export function bannerWhileOthersPlay(status, mine) {
  if (status === "expired") return "Time is up.";
  const outcome = status === "resigned" ? "You resigned." : mine?.place ? `You finished ${ordinal(mine.place)}!` : "You finished!";
  return `${outcome} The result follows when everyone is done.`;
}
