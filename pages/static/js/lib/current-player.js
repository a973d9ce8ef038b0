// Who is signed in at this browser, as the server last said. "" is nobody.
import { readStored, writeStored } from "./storage.js";

/** Fires "change" when the server has said who is signed in. */
export const signIn = new EventTarget();

/** @returns {string} */
export const currentPlayer = () => readStored("player") ?? "";

/** The player whom this page is for. It stays theirs if they sign out in another tab. */
export let pagePlayer = document.body.dataset.player ?? currentPlayer();

/** @param {string} id */
export function setCurrentPlayer(id) {
  if (id) pagePlayer = id;
  writeStored("player", id);
  signIn.dispatchEvent(new Event("change"));
}

/** Back and Forward show a page as it was, even to the next person. */
function reloadIfPlayerChanged() {
  const current = readStored("player");
  if (pagePlayer && current !== null && current !== pagePlayer) location.reload();
  else pagePlayer ||= current ?? "";
}

/** An error page may have no `data-player`, and then changes nothing. */
export function followPlayer() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.type === "back_forward") reloadIfPlayerChanged();
  else if ("player" in document.body.dataset) setCurrentPlayer(pagePlayer);
  addEventListener("pageshow", ({ persisted }) => persisted && reloadIfPlayerChanged());
}
