// The banner for a browser that is no longer signed in as the game's player.
import { counted } from "../lib/format.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { Banner } from "./notices.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  not_authenticated: "You have been signed out.",
  not_found: "This game belongs to a different player from the one who is signed in.",
  csrf_failed: "This page has lost one of its cookies.",
};

/** @param {ApiError} error */
export const isSignedOut = (error) => error.code in CAUSES;

/**
 * @param {ApiError} error one for which `isSignedOut` holds
 * @param {string} returnTo the path to come back to
 * @param {number} [kept] how many moves are waiting to be sent
 * @returns {Banner}
 */
export function signedOutBanner({ code }, returnTo, kept = 0) {
  const moves = counted(kept, "move");
  if (code === "csrf_failed") {
    const advice = kept ? `Reload to send the ${moves} kept in this browser.` : "Reload to carry on.";
    return { text: `${CAUSES[code]} ${advice}`, choices: { Reload: () => location.reload() } };
  }
  const advice = kept ? `Sign in to send the ${moves} kept in this browser.` : "Sign in to carry on.";
  const signIn = () => location.assign(`/account/sign-in?${new URLSearchParams({ next: returnTo })}`);
  return { text: `${CAUSES[code]} ${advice}`, choices: { "Sign in": signIn } };
}
