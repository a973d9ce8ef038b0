// A tournament that is over. An organiser can still remove an entrant, and the page then reloads.
import { byId } from "../lib/dom.js";
import { share } from "../lib/share.js";
import { TournamentFeed } from "../tournament/feed.js";

const feed = new TournamentFeed(JSON.parse(byId("state").textContent), () => {
  if (feed.isPageOutdated) location.reload();
});
if (byId("outcome").dataset.viewer) feed.connect();

const control = document.getElementById("share");
control?.addEventListener("click", () => share(`${control.dataset.text}\n${control.dataset.link}`, control));
