// A tournament's own page until it ends: the lobby, which turns into the live standings.
import { api, ensurePlayer, ignoreApiError, onApiError, retryIfOffline } from "../lib/api.js";
import { button, byId, html, showText } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { recordPlayPress } from "../lib/play-press.js";
import { poll } from "../lib/poll.js";
import { share } from "../lib/share.js";
import { drawClock, drawEntrants } from "../tournament/entrants.js";
import { TournamentFeed } from "../tournament/feed.js";
import { ownPlace } from "../tournament/format.js";
import { nameBox, withOwnName } from "../account/own-name.js";
import { redraw } from "../tournament/standings.js";

const WAITING_POLL_MS = 5000;
const NAME_KEY = "typedName";

const feed = new TournamentFeed(JSON.parse(byId("state").textContent), draw);
const tablePath = `${feed.path}/play`;
const title = document.title;
let isRenaming = false;
let isLeaving = false;
let hadStarted = feed.hasStarted;

function loadAgain() {
  if (isLeaving) return;
  isLeaving = true;
  history.replaceState({ [NAME_KEY]: nameBox?.value }, "");
  location.reload();
}

function draw() {
  const { state, hasStarted } = feed;
  const { entry, deals, league, season } = state.tournament;
  if (feed.isPageOutdated) return loadAgain();
  const isIn = entry?.status === "entered";
  const mayEnter = !isIn && entry?.status !== "removed" && league === "humans";
  const hasDeal = isIn && hasStarted && (Boolean(entry.attempt) || entry.started < deals);

  drawEntrants(feed);
  byId("starts").hidden = hasStarted;
  byId("ends").hidden = !hasStarted;
  byId("everyone").hidden = !hasStarted && state.count <= state.results.length;
  const [headline, detail] = ownState();
  redraw(byId("own-state"), headline ? [html("b", {}, headline), html("span", {}, detail)] : []);
  byId("entering").hidden = !mayEnter && !(isIn && isRenaming);
  byId("enter").textContent = isIn ? "Save" : hasStarted ? "Enter and play" : "Enter";
  showText(
    byId("play"),
    hasDeal ? (entry.attempt ? `Back to deal ${entry.started}` : `Play deal ${entry.started + 1} of ${deals}`) : null,
  );
  byId("share").classList.toggle("primary", !hasStarted && !mayEnter && !isRenaming);
  byId("leave").hidden = !isIn || Boolean(season) || (hasStarted && !hasDeal);
  document.getElementById("rename")?.toggleAttribute("hidden", !isIn || isRenaming);
  document.getElementById("sign-in-first")?.toggleAttribute("hidden", isIn);
  document.getElementById("edit")?.toggleAttribute("hidden", hasStarted);
  // For whoever waits in another tab.
  document.title = hasDeal && !entry.started ? `On now: ${title}` : title;
}

/** @returns {string[]} a headline and its detail, or nothing for someone who has yet to enter */
function ownState() {
  const { entry, deals, league } = feed.state.tournament;
  const place = ownPlace(feed.state);
  if (league !== "humans") return ["This one is for bots.", "They enter through the API, and you can watch here."];
  if (!entry) return [];
  if (entry.status === "removed") return ["An organiser has removed you.", "You can still watch."];
  if (entry.status === "left") return ["You have left.", "Your results stay, and entering again resumes them."];
  const greeting = feed.state.me ? `You are in, ${isolated(feed.state.me.player.name)}.` : "You are in.";
  if (!feed.hasStarted) return [greeting, "A Play button will appear here at the start."];
  if (entry.attempt) return ["Your clock is running.", place ? `You are ${place}.` : ""];
  if (!entry.started) return ["It is on!", "Your clock starts when you press Play."];
  return [
    place ? `You are ${place}.` : "You are in.",
    entry.started < deals
      ? "Your clock is stopped until your next deal."
      : "You have played every deal. Places are final at the end.",
  ];
}

function tick() {
  drawClock(feed);
  if (hadStarted === feed.hasStarted) return;
  hadStarted = feed.hasStarted;
  draw();
}

/** @param {() => Promise<unknown>} act which is safe to repeat */
async function showingErrors(act) {
  showText(byId("problem"), null);
  await act().catch(
    onApiError((error) => {
      showText(byId("problem"), error.message);
      if (error.field === "player_name") nameBox?.focus();
      else byId("problem").scrollIntoView({ block: "nearest" });
    }),
  );
}

/**
 * @param {"join" | "leave" | "cancel"} action
 * @param {object} [body]
 */
const post = (action, body) => retryIfOffline(() => api("POST", `${feed.path}/${action}`, body));

async function enter() {
  // Follows the button's label: "Enter and play" starts a clock, and "Enter" does not.
  const playsNow = hadStarted && feed.state.tournament.entry?.status !== "entered";
  await retryIfOffline(ensurePlayer);
  const { entry, deals } = await withOwnName((naming) => post("join", naming));
  if (playsNow && entry && (entry.attempt || entry.started < deals)) {
    recordPlayPress(tablePath);
    return location.assign(tablePath);
  }
  // The masthead names the player too.
  if (!byId("lobby").dataset.viewer || nameBox?.value !== nameBox?.defaultValue) return loadAgain();
  isRenaming = false;
  await feed.refresh();
}

/** An admin's link leads people to join the club, and they may need approval. */
async function showJoinRequests() {
  const { club } = feed.state.tournament;
  const reply = club && (await api("GET", `/clubs/${club.id}`).catch(ignoreApiError));
  if (!reply) return;
  const { waiting } = reply;
  byId("waiting").hidden = !waiting;
  showText(
    byId("waiting-count"),
    waiting === 1 ? "1 friend is waiting to join the club." : `${waiting} friends are waiting to join the club.`,
  );
}

byId("entering").addEventListener("submit", async (event) => {
  event.preventDefault();
  button("enter").disabled = true;
  await showingErrors(enter);
  button("enter").disabled = false;
});
byId("leave").addEventListener("click", () => showingErrors(() => post("leave").then(() => feed.refresh())));
byId("share").addEventListener("click", () => share(byId("share").dataset.link ?? "", byId("share")));
document.getElementById("rename")?.addEventListener("click", () => {
  isRenaming = true;
  byId("naming").hidden = false;
  draw();
  nameBox?.focus();
  nameBox?.select();
});
document
  .getElementById("cancel-now")
  ?.addEventListener("click", () => showingErrors(() => post("cancel", {}).then(loadAgain)));
// Back brings the page as it was before the deal that the player has just come from.
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (persisted || arrival?.type === "back_forward") location.reload();
});

if (nameBox && history.state?.[NAME_KEY] && !feed.state.tournament.entry) nameBox.value = history.state[NAME_KEY];
if (byId("lobby").dataset.viewer) feed.connect();
if (document.getElementById("waiting")) {
  showJoinRequests();
  poll(showJoinRequests, WAITING_POLL_MS);
}
setInterval(tick, 100);
tick();
draw();
