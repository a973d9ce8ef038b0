// The spectators' page, for a projector.
import { ensurePlayer, ignoreApiError } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { stayAwake } from "../lib/stay-awake.js";
import { drawClock, drawEntrants } from "../tournament/entrants.js";
import { TournamentFeed, isOver } from "../tournament/feed.js";

const feed = new TournamentFeed(JSON.parse(byId("state").textContent), draw);

function draw() {
  if (feed.isPageOutdated) location.reload();
  else drawEntrants(feed, true);
}

draw();
if (!isOver(feed.state.tournament)) {
  drawClock(feed);
  setInterval(() => drawClock(feed), 100);
  stayAwake();
}
ensurePlayer().then(() => feed.connect(), ignoreApiError);
