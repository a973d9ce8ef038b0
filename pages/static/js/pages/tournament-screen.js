// The spectators' page, for a projector.
import { ensurePlayer, ignoreApiError } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { drawClock, drawEntrants } from "../tournament/entrants.js";
import { TournamentFeed, isOver } from "../tournament/feed.js";

const feed = new TournamentFeed(JSON.parse(byId("state").textContent), draw);

function draw() {
  if (feed.isPageOutdated) location.reload();
  else drawEntrants(feed, true);
}

/** Nobody touches this screen, and it must not go dark. The lock is lost whenever it is hidden. */
function stayAwake() {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

draw();
if (!isOver(feed.state.tournament)) {
  drawClock(feed);
  setInterval(() => drawClock(feed), 100);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
ensurePlayer().then(() => feed.connect(), ignoreApiError);
