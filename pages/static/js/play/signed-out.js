// What to say when the server no longer takes this browser for the game's player.
import { counted } from "../lib/format.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { Banner } from "./notices.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  not_authenticated: "You have been signed out.",
  not_found: "This game belongs to another player than the one now at this browser.",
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
  const signIn = () => location.assign(`/account/sign-in?${new URLSearchParams({ next: returnTo })}`);
  const [label, act] = code === "csrf_failed" ? ["Reload", () => location.reload()] : ["Sign in", signIn];
  const aim = kept ? `send the ${counted(kept, "move")} kept in this browser` : "carry on";
  return { text: `${CAUSES[code]} ${label} to ${aim}.`, choices: { [label]: act } };
}
