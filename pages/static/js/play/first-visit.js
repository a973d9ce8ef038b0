// Offers one-tap moves before a newcomer's first game, while no clock runs.
import { keysFrom, recall, remember } from "../lib/storage.js";

export function offerOneTap() {
  const offer = document.getElementById("one-tap-offer");
  const hasBeenHere = recall("settings") || recall("played") || keysFrom("seen:").length || keysFrom("game:").length;
  if (offer) offer.hidden = Boolean(hasBeenHere);
}

export const noteFirstGame = () => remember("played", true);
