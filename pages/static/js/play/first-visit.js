// Offers one-tap moves before a newcomer's first game, while no clock runs.
import { storedKeys, readStored, writeStored } from "../lib/storage.js";

export function offerOneTap() {
  const offer = document.getElementById("one-tap-offer");
  const hasBeenHere =
    readStored("settings") || readStored("played") || storedKeys("seen:").length || storedKeys("game:").length;
  if (offer) offer.hidden = Boolean(hasBeenHere);
}

export const recordFirstGame = () => writeStored("played", true);
