// The table's messages: toasts, the banner, the connection state and screen-reader announcements.
import { byId, html, showText } from "../lib/dom.js";
import { withCardNames, withCardSymbols } from "../lib/format.js";

const TOAST_MS = 3500;
let toastTimer = 0;

/** @param {string} message */
export function announce(message) {
  // A new node, so that the same words twice are spoken twice.
  byId("announcer").replaceChildren(html("p", {}, withCardNames(message)));
}

/** @param {string} message */
export function announceAlso(message) {
  if (message) byId("announcer").append(html("p", {}, withCardNames(message)));
}

/** @param {string | null} message null takes it down */
export function toast(message) {
  clearTimeout(toastTimer);
  showText(byId("toast"), message && withCardSymbols(message));
  if (!message) return;
  announce(message);
  toastTimer = setTimeout(() => toast(null), TOAST_MS);
}

/** @typedef {{text: string, choices?: Record<string, () => void>}} Banner */

/** @type {Banner | null} the latest, even if the player has closed it */
let current = null;

/** @param {Banner | null} banner */
const textOf = (banner) => JSON.stringify([banner?.text, Object.keys(banner?.choices ?? {})]);

/** @param {Banner | null} banner */
export function showBanner(banner) {
  const isSame = textOf(banner) === textOf(current);
  current = banner;
  // With no redraw, a closed banner stays closed, and no button is replaced under a finger or the focus.
  if (isSame) return;
  const buttons = Object.keys(banner?.choices ?? {}).map((label) => {
    const choice = html("button", { class: "button" }, label);
    choice.addEventListener("click", () => current?.choices?.[label]());
    return choice;
  });
  byId("banner-text").textContent = withCardSymbols(banner?.text ?? "");
  byId("banner-actions").replaceChildren(...buttons);
  byId("banner-close").onclick = () => (byId("banner").hidden = true);
  reopenBanner();
  if (banner) announceAlso(banner.text);
}

export function reopenBanner() {
  byId("banner").hidden = !current;
}

/**
 * @param {boolean} isConnected
 * @param {boolean} [mayPlayOn]
 * @param {boolean} [awaitsFace]
 */
export function showConnectionState(isConnected, mayPlayOn = false, awaitsFace = false) {
  const advice = awaitsFace ? " New cards need the server. Your moves are kept." : " Play on: your moves are kept.";
  showText(byId("connection-state"), isConnected ? null : `Reconnecting…${mayPlayOn ? advice : ""}`);
}

/** In place of "Reconnecting", until the connection state next changes. */
export function showBusy() {
  showText(byId("connection-state"), "The site is busy. This page will catch up by itself.");
}
