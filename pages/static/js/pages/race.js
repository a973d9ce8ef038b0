// A race from lobby to result. One socket carries the race and this racer's own moves.
import { saveOwnName } from "../account/own-name.js";
import { api, create, ensurePlayer, onApiError } from "../lib/api.js";
import { byId, dialog, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { share } from "../lib/share.js";
import { timeLeftText, showDeadline } from "../play/deadline.js";
import { HeldWin } from "../play/held-win.js";
import { announce, showBanner, showBusy, showConnectionState, toast } from "../play/notices.js";
import { isSignedOut, signedOutBanner } from "../play/signed-out.js";
import { Startup } from "../play/startup.js";
import { findGame } from "../play/store.js";
import { Table } from "../play/table.js";
import {
  costOfResigning,
  rivalsAwaySince,
  newsOfRivals,
  offerToClaim,
  placeInPlay,
  whileOthersPlay,
} from "../race/commentary.js";
import { bindOpponents, enterRematch, findOpponent, offerToLeave } from "../race/enter.js";
import { RaceFeed } from "../race/feed.js";
import { bindHosting } from "../race/hosting.js";
import { drawLobby, tickLobby } from "../race/lobby.js";
import { watchQueues } from "../race/queues.js";
import { drawRacers } from "../race/racers.js";
import { drawResult, rematchOf } from "../race/result.js";

/** @import { Game, Race } from "api-types" */
/** @import { Attempt } from "../play/attempt.js" */
/** @import { Banner } from "../play/notices.js" */

/**
 * @type {{
 *   game: Game, race: string, time_limit_s: number, longest_absence_ms: number, is_rematch: boolean, may_join: boolean
 * }}
 */
const config = JSON.parse(byId("config").textContent);
const { game } = config;

/** @type {Table | undefined} */
let table;
/** @type {HeldWin | undefined} */
let hold;
let playsOn = false;
let mayClaim = false;
let declinesClaim = false;
let hasFeedFailed = false;
/** A win made on this page shows its last cards landing before the result covers them. */
let awaitsLanding = false;

const showProblem = onApiError((error) => showText(byId("overlay-problem"), error.message));
const closeDialogs = () => document.querySelectorAll("dialog").forEach((each) => each.close());
const signedOut = () => feed.signedOut && signedOutBanner(feed.signedOut, `/race/${feed.id}`);
const toHub = () => location.assign(`/race?game=${game.id}`);

function openResult() {
  if (dialog("result").open) return;
  closeDialogs();
  toast(null);
  byId("lobby").hidden = true;
  dialog("result").showModal();
}

/**
 * @param {Race} race
 * @param {Race | undefined} before
 */
function showRace(race, before) {
  const { myId, mine } = feed;
  const racer = mine && race.status !== "finished" ? myId : null;
  const isOutdated = location.pathname !== `/race/${race.id}` || (history.state?.racer ?? null) !== racer;
  // Safari throws if this is called on every move.
  if (isOutdated) history.replaceState({ racer }, "", `/race/${race.id}`);
  drawLobby(race, myId, config);
  drawRacers(byId("rivals"), race, myId);
  if (race.status === "countdown" && before?.status !== "countdown") closeDialogs();
  const news = before && newsOfRivals(before, race, myId);
  // No toast while a banner shows the racer's place.
  if (news) (table && !bannerInPlay() ? toast : announce)(news);
  if (race.status === "finished") {
    drawResult(game, race, myId, Boolean(hold?.isHeld));
    if (table?.attempt.confirmed.status === "playing") table.sender.resync();
    const isLanding = awaitsLanding && mine?.status === "won";
    if (before?.status !== "finished" && !isLanding) openResult();
  }
  if (table) {
    table.refreshBanner();
  } else {
    showConnectionState(true);
    showBanner(signedOut());
  }
  tick();
}

function tick() {
  const { race, now } = feed;
  if (!race) return;
  tickLobby(race, now);
  followAbsence(race, now);
  const msLeft = race.status === "running" ? Math.max(0, Date.parse(race.ends_at ?? "") - now) : 0;
  showDeadline(
    msLeft ? `Race, ${timeLeftText(msLeft, shortDuration)}` : "Race",
    msLeft,
    Boolean(table?.attempt.isInPlay),
  );
}

/**
 * @param {Race} race
 * @param {number} now
 */
function followAbsence(race, now) {
  const [awaySince, before] = [rivalsAwaySince(race, feed.mine), mayClaim];
  mayClaim = awaySince !== null && now >= awaySince + config.longest_absence_ms;
  declinesClaim &&= mayClaim;
  const cost = dialog("confirm-resign").querySelector("p");
  if (cost) showText(cost, costOfResigning(race, feed.mine, mayClaim));
  if (mayClaim !== before) table?.refreshBanner();
}

/** Pending moves go first, as the server counts only the cards home that it knows of. */
async function claim() {
  await table?.attempt.untilSent();
  const race = await api("POST", `/races/${feed.id}/claim`).catch(onApiError((error) => toast(error.message)));
  if (race) feed.update(race);
}

/**
 * The race's two deadlines, as far as they can be told with no connection.
 * @param {Attempt} attempt
 */
function isTimeUp({ confirmed, elapsedMs }) {
  const { race, now, mine, silentForMs } = feed;
  if (confirmed.status !== "playing") return false;
  if (!race) return elapsedMs >= config.time_limit_s * 1000;
  const isLastAndAway = Boolean(mine?.place) && silentForMs > config.longest_absence_ms;
  return race.status === "finished" || now >= Date.parse(race.ends_at ?? "") || isLastAndAway;
}

/** @returns {Banner | null} */
function bannerInPlay() {
  const playOn = () => {
    if (mayClaim) declinesClaim = true;
    else playsOn = true;
    table?.refreshBanner();
  };
  if (feed.race && mayClaim && !declinesClaim) {
    return { text: offerToClaim(feed.race), choices: { "Claim the race": claim, "Play on": playOn } };
  }
  const text = feed.race && !playsOn && placeInPlay(feed.race, feed.mine);
  return text ? { text, choices: { "Stop here": () => byId("resign-now").click(), "Play on": playOn } } : null;
}

/**
 * The result, which has this notice too, opens only when everyone is done.
 * @param {HeldWin} held
 * @returns {Banner}
 */
function bannerWhenHeld(held) {
  const text = held.answer?.notices[0]?.message ?? "";
  const appeal = () => held.appeal().then(toast);
  return { text, choices: { ...(held.answer?.can_appeal && { "Ask for a look": appeal }), "New race": toHub } };
}

/**
 * @param {Attempt} attempt
 * @returns {Banner | null}
 */
function bannerWhenOver({ confirmed: { status } }) {
  const { race, mine } = feed;
  if (!race && !hasFeedFailed) return null;
  if (race?.status !== "finished" && hold?.isHeld) return signedOut() ?? bannerWhenHeld(hold);
  if (race?.status !== "finished")
    return signedOut() ?? { text: whileOthersPlay(status, race, mine), choices: { "New race": toHub } };
  const replay = mine?.status !== "won" && mine?.replay;
  const carryOn = (/** @type {string} */ id) =>
    create(`/replays/${id}/practice`).then(
      (next) => location.assign(`/attempts/${next.id}`),
      onApiError((error) => toast(error.message)),
    );
  const [label, news] = race.rematch_status ? rematchOf(race, Boolean(mine)) : [];
  return {
    text: ["The race is over.", news].filter(Boolean).join(" "),
    choices: {
      Result: openResult,
      ...(replay && { "Carry on as practice": () => carryOn(replay) }),
      ...(label && { [label]: rematch }),
    },
  };
}

/**
 * @param {Attempt} attempt
 * @param {boolean} isSaved
 */
function openTable(attempt, isSaved) {
  byId("rivals").hidden = false;
  awaitsLanding = attempt.confirmed.status === "playing";
  if (awaitsLanding) announce("The race is on.");
  table = new Table(attempt, feed.connect(), {
    route: `/race/${feed.id}`,
    isTimeUp: () => isTimeUp(attempt),
    bannerInPlay,
    bannerWhenOver: () => bannerWhenOver(attempt),
    onWin: () => {
      awaitsLanding = false;
      if (feed.race?.status === "finished") openResult();
    },
  });
  if (isSaved) table.sender.resync();
  attempt.addEventListener("change", () => followWin(attempt));
  followWin(attempt);
}

/** @param {Attempt} attempt */
function followWin({ confirmed }) {
  if (hold || confirmed.status !== "won") return;
  hold = new HeldWin(confirmed.id, () => feed.race && showRace(feed.race, feed.race));
  hold.follow();
}

/**
 * Each of these is safe to repeat.
 * @param {"join" | "ready" | "leave" | "start" | "remove" | "readmit"} action
 * @param {object} [body]
 */
async function post(action, body) {
  showText(byId("overlay-problem"), null);
  try {
    if (action === "join") await saveOwnName().then(ensurePlayer);
    const race = await api("POST", `/races/${feed.id}/${action}`, body);
    if (action === "leave") toHub();
    else feed.update(race);
  } catch (failure) {
    // The socket may have outlived the cookie. Once it reconnects, the page shows the signed-out banner.
    onApiError((error) => {
      if (isSignedOut(error)) feed.socket?.reopen();
      if (error.race) offerToLeave(error.race, byId("overlay-problem"), () => post(action, body));
      else showProblem(error);
    })(failure);
  }
}

function rematch() {
  const { race, mine } = feed;
  if (!race) return;
  const isOpen = mine && [null, "waiting"].includes(race.rematch_status);
  if (!isOpen) location.assign(`/race/${race.rematch}`);
  else if (feed.signedOut) location.assign(`/account/sign-in?next=/race/${race.id}`);
  else {
    // Any problem is shown in the result.
    openResult();
    enterRematch(race, byId("rematch-problem"));
  }
}

const feed = new RaceFeed(config.race, {
  onRace: showRace,
  hasCards: () => startup.isOpen,
  onCards: (snapshot, frame) => {
    startup.open(snapshot);
    // The table was not yet listening to the socket.
    if (frame) table?.sender.receive(frame);
  },
  onError: (error) => {
    hasFeedFailed = true;
    if (table) table.refreshBanner();
    else if (error.isBusy) showBusy();
    else showConnectionState(false);
  },
});
// Who was racing here before a reload.
feed.myId = history.state?.racer ?? null;
const route = `/race/${config.race}`;
const startup = new Startup({
  game,
  route,
  attemptId: () => findGame("ended", route)?.confirmed.id ?? null,
  knowsAttempt: false,
  onOpen: openTable,
});
startup.run();
setInterval(tick, 100);

byId("join").addEventListener("click", () => post("join").then(() => byId("ready").focus()));
byId("seat-name").addEventListener("submit", (event) => {
  event.preventDefault();
  byId(byId("join").hidden ? "search-again" : "join").click();
});
byId("ready").addEventListener("click", () => post("ready"));
byId("leave").addEventListener("click", () => post("leave"));
byId("search-again").addEventListener("click", () => findOpponent(game.id, byId("overlay-problem")));
byId("show-result").addEventListener("click", openResult);
byId("share-race").addEventListener("click", () => share(linkTo(), byId("share-race")));
byId("rematch").addEventListener("click", rematch);
dialog("result").addEventListener("close", () => (byId("lobby").hidden = false));
bindHosting(post);
watchQueues(byId("overlay-problem"), (other) => other !== game.id && Boolean(feed.mine) && !byId("searching").hidden);
bindOpponents(() => game.id, byId("overlay-problem"));

// The socket needs a player. A racer is one already, who may have to sign in again.
if (!startup.isOpen && !feed.myId) await ensurePlayer().catch(showProblem);
feed.connect();
