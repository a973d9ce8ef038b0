import { runCountdown } from "../lib/countdown.js";
import "../lib/local-time.js";
import { notePlayPress } from "../lib/play-press.js";
import { bindSettingControls } from "../lib/settings.js";

bindSettingControls();
if (document.querySelector("[data-countdown]")) runCountdown();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const starter = target.closest("a[data-starts]");
  if (starter) notePlayPress(starter.getAttribute("href") ?? "");

  const opened = document.getElementById(target.closest("[data-opens]")?.getAttribute("data-opens") ?? "");
  if (opened instanceof HTMLDialogElement) {
    target.closest("dialog")?.close();
    opened.showModal();
  }
});

// Browsers offer service workers only over HTTPS and on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
