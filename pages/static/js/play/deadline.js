// The time left in a race or a tournament. With the clock hidden it stands still, until the last minute.
import { byId, showText } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { toast } from "./notices.js";
import { sound } from "./sounds.js";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
let leftBefore = 0;

/**
 * @param {number} ms
 * @param {(ms: number) => string} exactly
 */
export function timeLeftText(ms, exactly) {
  if (!settings.hideClock || ms <= MINUTE_MS || ms >= DAY_MS) return `${exactly(ms)} left`;
  // Rounded down, so that there is never less than it says.
  return ms < 2 * HOUR_MS ? `${Math.floor(ms / MINUTE_MS)} min left` : `${Math.floor(ms / HOUR_MS)} h left`;
}

/**
 * @param {string} text
 * @param {number} ms 0 with no deadline ahead
 * @param {boolean} isInPlay
 */
export function showDeadline(text, ms, isInPlay) {
  const isLastMinute = ms > 0 && ms <= MINUTE_MS;
  showText(byId("deal-name"), text);
  byId("deal-name").classList.toggle("urgent", isLastMinute);
  if (isLastMinute && leftBefore > MINUTE_MS && isInPlay) {
    toast("One minute left.");
    sound("warning");
  }
  leftBefore = ms;
}
