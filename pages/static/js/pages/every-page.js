import { runCountdown } from "../lib/countdown.js";
import { followPlayer, signIn } from "../lib/current-player.js";
import "../lib/local-time.js";
import { recordPlayPress } from "../lib/play-press.js";
import "../lib/second-tap.js";
import { bindSettingControls, watchSettings } from "../lib/settings.js";
import { pruneStorage } from "../play/store.js";
import { sendWaitingMoves } from "../play/waiting-moves.js";

const YEAR_S = 365 * 86_400;

signIn.addEventListener("change", pruneStorage);
followPlayer();
sendWaitingMoves();
bindSettingControls();
if (document.body.matches(".table")) {
  // Gives the browser's bar the table's colour.
  const tintBrowser = () =>
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
  tintBrowser();
  watchSettings(tintBrowser);
}
const nextDeals = document.getElementById("next-deals");
if (nextDeals) runCountdown(nextDeals);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const starter = target.closest("a[data-starts]");
  if (starter) recordPlayPress(starter.getAttribute("href") ?? "");

  const opened = document.getElementById(target.closest("[data-opens]")?.getAttribute("data-opens") ?? "");
  if (opened instanceof HTMLDialogElement) {
    target.closest("dialog")?.close();
    opened.showModal();
  }
});

/** @param {string} [slug] the game that the site's links lead to from now on */
function rememberGame(slug) {
  if (!slug) return;
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `faceup_game=${slug}; path=/; max-age=${YEAR_S}; samesite=lax${secure}`;
}

addEventListener("pageshow", () => rememberGame(document.body.dataset.game));
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || !target.matches(".game-picker")) return;
  rememberGame(target.value);
  for (const link of document.querySelectorAll("[data-follows-game]")) {
    if (link instanceof HTMLAnchorElement) link.pathname = link.pathname.replace(/[^/]+$/, target.value);
  }
});

// Browsers offer service workers only over HTTPS and on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
