import { runCountdown } from "../lib/countdown.js";
import "../lib/local-time.js";
import { bindSettingControls } from "../lib/settings.js";
import { remember } from "../lib/storage.js";

bindSettingControls();
if (document.querySelector("[data-countdown]")) runCountdown();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  // Pressing Play is asking for the cards, so the table need not ask again.
  const starter = target.closest("a[data-starts]");
  if (starter) remember("start", { path: starter.getAttribute("href"), at: Date.now() });

  const opened = document.getElementById(target.closest("[data-opens]")?.getAttribute("data-opens") ?? "");
  if (opened instanceof HTMLDialogElement) {
    target.closest("dialog")?.close();
    opened.showModal();
  }
});

// Browsers offer service workers only over HTTPS and on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
