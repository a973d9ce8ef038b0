/**
 * Calls `refresh` at intervals and whenever the tab comes back into view, but never twice at once.
 * @param {(hasReturned: boolean) => unknown} refresh
 * @param {number} intervalMs
 * @param {boolean} [runsWhenHidden]
 */
export function poll(refresh, intervalMs, runsWhenHidden = false) {
  let isRunning = false;
  async function run(hasReturned = false) {
    if (isRunning || (document.hidden && !runsWhenHidden)) return;
    isRunning = true;
    try {
      await refresh(hasReturned);
    } finally {
      isRunning = false;
    }
  }
  setInterval(() => run(), intervalMs);
  document.addEventListener("visibilitychange", () => document.hidden || run(true));
}
