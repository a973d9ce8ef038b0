// Takes away each note that today's deal is being prepared, once it has been.
import { api, ignoreApiError } from "../lib/api.js";
import { poll } from "../lib/poll.js";

const POLL_MS = 2000;
/** @type {string} not a literal type, so that the path matches the schema's `{date}` */
const DATE = "today";

for (const note of document.querySelectorAll("[data-awaits-daily]")) {
  const game = note.getAttribute("data-awaits-daily") ?? "";
  poll(
    () => note.isConnected && api("GET", `/dailies/${game}/${DATE}`).then(() => note.remove(), ignoreApiError),
    POLL_MS,
  );
}
