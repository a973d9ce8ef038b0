// Counts down to the next daily deals, and then reloads the page.
import { checkClock, followServerClock, renderedAt, serverNow } from "./clock.js";
import { sleep } from "./dom.js";
import { shortDuration } from "./format.js";

const DAY_MS = 86_400_000;

/** The home page, and a daily's start screen. */
const isOutdated = () =>
  Math.floor(serverNow() / DAY_MS) > Math.floor(renderedAt / DAY_MS) &&
  (location.pathname === "/" || document.querySelector("[data-for-today]:not([hidden])"));

function draw() {
  const left = shortDuration(DAY_MS - (serverNow() % DAY_MS));
  for (const element of document.querySelectorAll("[data-countdown]")) element.textContent = left;
}

export async function runCountdown() {
  followServerClock();
  draw();
  setInterval(draw, 250);
  addEventListener("pageshow", draw);
  // The server must confirm the new day, or a fast clock would reload the page for ever.
  while (!(isOutdated() && (await checkClock()) && isOutdated())) await sleep(1000);
  location.reload();
}
