// What the table tells the player: briefly, until acted on, or to screen readers alone.
import { byId, html, showText } from "../lib/dom.js";
import { forEars, forEyes } from "../lib/format.js";

const TOAST_MS = 3500;
let toastTimer = 0;

/** @param {string} message */
export function announce(message) {
  // A new node, so that the same words twice are spoken twice.
  byId("announcer").replaceChildren(html("p", {}, forEars(message)));
}

/** @param {string} message */
export function announceAlso(message) {
  if (message) byId("announcer").append(html("p", {}, forEars(message)));
}

/** @param {string | null} message null takes it down */
export function toast(message) {
  clearTimeout(toastTimer);
  showText(byId("toast"), message && forEyes(message));
  if (!message) return;
  announce(message);
  toastTimer = setTimeout(() => toast(null), TOAST_MS);
}

/** @typedef {{text: string, choices?: Record<string, () => void>}} Banner */

/** @param {Banner | null} banner */
export function showBanner(banner) {
  const text = banner ? forEyes(banner.text) : "";
  byId("banner").hidden = !banner;
  // Left alone if unchanged, so that a button is not replaced under a finger or the focus.
  if (byId("banner-text").textContent === text) return;
  byId("banner-text").textContent = text;
  const buttons = Object.entries(banner?.choices ?? {}).map(([label, act]) => {
    const choice = html("button", { class: "button" }, label);
    choice.addEventListener("click", act);
    return choice;
  });
  byId("banner-actions").replaceChildren(...buttons);
  if (banner) announceAlso(banner.text);
}

/**
 * @param {boolean} isConnected
 * @param {boolean} [mayPlayOn]
 * @param {boolean} [awaitsFace]
 */
export function showLinkState(isConnected, mayPlayOn = false, awaitsFace = false) {
  const advice = awaitsFace ? " New cards need the server. Your moves are kept." : " Play on: your moves are kept.";
  showText(byId("link-state"), isConnected ? null : `Reconnecting…${mayPlayOn ? advice : ""}`);
}

/** In place of "Reconnecting", until the next news of the link. */
export function showBusy() {
  showText(byId("link-state"), "The site is busy. This page will catch up by itself.");
}
