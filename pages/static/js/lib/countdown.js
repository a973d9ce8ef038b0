// Counts down to the next daily deals, and then reloads a page that shows today's.
import { checkClock, followServerClock, serverNow } from "./clock.js";
import { sleep } from "./dom.js";
import { shortDuration } from "./format.js";

/** The home page, and a daily's start screen. */
const isForToday = () => location.pathname === "/" || document.querySelector("[data-for-today]:not([hidden])");

/** @param {HTMLElement} sentence from parts/next_deals.html */
export async function runCountdown(sentence) {
  const left = () => Date.parse(sentence.dataset.at ?? "") - serverNow();
  const draw = () => {
    sentence.hidden = left() <= 0;
    for (const figure of sentence.querySelectorAll("[data-countdown]"))
      figure.textContent = shortDuration(Math.max(0, left()));
  };
  const isOutdated = () => left() <= 0 && isForToday();
  followServerClock();
  draw();
  setInterval(draw, 250);
  addEventListener("pageshow", draw);
  // The server must confirm the new day, or a fast clock would reload the page for ever.
  while (!(isOutdated() && (await checkClock()) && isOutdated())) await sleep(1000);
  location.reload();
}
