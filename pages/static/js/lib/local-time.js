// <local-time at="…"> shows a moment on the viewer's own calendar and clock.
import { serverNow } from "./clock.js";

const DAY_MS = 86_400_000;
/** @type {Record<number, string>} */
const NEAR_DAYS = { [-1]: "yesterday", 0: "today", 1: "tomorrow" };
// The site is in English, but which English decides between 19:00 and 7:00 PM.
const LOCALE = navigator.languages.find((language) => /^en(-[A-Z]{2})?$/.test(language)) ?? "en-GB";

/** @param {Date} date */
const dayNumber = (date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;

/** @param {number} ms as in "today at 19:00" */
export function localMoment(ms) {
  const [at, now] = [new Date(ms), new Date(serverNow())];
  const days = dayNumber(at) - dayNumber(now);
  // "Tomorrow at 12:00 AM" is easily taken for a day later.
  if (days === 1 && at.getHours() + at.getMinutes() === 0) return "tonight at midnight";
  const year = Math.abs(days) > 180 ? "numeric" : undefined;
  const day =
    NEAR_DAYS[days] ?? at.toLocaleDateString(LOCALE, { weekday: "short", day: "numeric", month: "short", year });
  return `${day} at ${at.toLocaleTimeString(LOCALE, { timeStyle: "short" })}`;
}

/** It draws in a shadow root, so that a live region still finds its own markup unchanged. */
class LocalTime extends HTMLElement {
  connectedCallback() {
    const text = localMoment(Date.parse(this.getAttribute("at") ?? ""));
    const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const shown = this.hasAttribute("capital") ? text[0].toUpperCase() + text.slice(1) : text;
    if (shadow.textContent !== shown) shadow.textContent = shown;
  }
}

customElements.define("local-time", LocalTime);

/** At midnight, tomorrow becomes today. */
function redraw() {
  for (const each of document.querySelectorAll("local-time")) /** @type {LocalTime} */ (each).connectedCallback();
}
setInterval(redraw, 10_000);
