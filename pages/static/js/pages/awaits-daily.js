// Takes away each note that today's deal is being prepared, once it has been.
import { api, onApiError } from "../lib/api.js";
import { pause } from "../lib/dom.js";

const LOOK_AGAIN_MS = 2000;

/** @param {Element} note */
async function removeWhenReady(note) {
  const path = `/dailies/${note.getAttribute("data-awaits-daily")}/today`;
  do await pause(LOOK_AGAIN_MS);
  while (document.hidden || !(await api("GET", path).catch(onApiError(() => {}))));
  note.remove();
}

document.querySelectorAll("[data-awaits-daily]").forEach(removeWhenReady);
