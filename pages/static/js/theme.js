// A blocking script, not a module: the theme must be set before the first paint.
// lib/settings.js takes over from it, and lib/account-settings.js says what is stored of an account.
{
  const root = document.documentElement;
  const CHOICES = ["theme", "felt", "back"];
  const SWITCHES = ["fourColours", "largeIndices", "hideClock", "oneTap"];

  /** @param {string} key */
  const stored = (key) => {
    try {
      return JSON.parse(localStorage.getItem(`faceup:${key}`) ?? "null");
    } catch {
      return null; // Storage is blocked, so the defaults and the account's stand.
    }
  };

  /** @param {Record<string, unknown>} settings */
  const apply = (settings) => {
    for (const name of CHOICES) root.dataset[name] = String(settings[name] ?? "");
    for (const name of SWITCHES) {
      if (settings[name] === true) root.dataset[name] = "";
      else delete root.dataset[name];
    }
  };

  /**
   * The page says who is signed in, and their settings. A cached page may be older than what is stored.
   * @param {import("./lib/account-settings.js").Account | null} known
   * @returns {import("./lib/account-settings.js").Account | null}
   */
  const withPage = (known) => {
    if (!root.dataset.account) return known;
    const { player, now, settings, changedAt } = JSON.parse(root.dataset.account);
    if (known && now < known.since) return known;
    if (known?.player && player === known.player)
      return (changedAt ?? "") < (known.changedAt ?? "") ? known : { ...known, settings, changedAt };
    if (!player && !known?.player) return known;
    // Changes left unsent by an expired sign-in are kept until the same player signs in again.
    const hasUnsent = known && Object.keys(known.unsent).length > 0;
    const keepsUnsent = hasUnsent && (!player || player === known.unsentBy);
    const unsent = keepsUnsent ? known.unsent : {};
    return {
      player,
      since: now,
      settings,
      changedAt,
      unsent,
      unsentBy: player ?? (keepsUnsent ? known.unsentBy : null),
    };
  };

  const known = stored("account");
  const account = withPage(known);
  root.dataset.account = JSON.stringify(account);
  try {
    if (account !== known) localStorage.setItem("faceup:account", root.dataset.account);
  } catch {
    // The attribute serves for this page.
  }
  apply({ ...stored("settings"), ...(account?.player && { ...account.settings, ...account.unsent }) });
  root.addEventListener("settings", (event) => apply(/** @type {CustomEvent} */ (event).detail));
}
