// A race from lobby to result. One socket carries the race and this racer's own moves.
import { api, create, ensurePlayer, onApiError } from "../lib/api.js";
import { byId, dialog, showText } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { share } from "../lib/share.js";
import { Attempt } from "../play/attempt.js";
import { inWordsLeft, showDeadline } from "../play/deadline.js";
import { offerOneTap } from "../play/first-visit.js";
import { announce, showBanner, showBusy, showLinkState, toast } from "../play/notices.js";
import { findSaved } from "../play/saved.js";
import { isSignedOut, signedOutBanner } from "../play/signed-out.js";
import { Table } from "../play/table.js";
import {
  costOfResigning,
  leftAloneAt,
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

/** @import { Game } from "../engine/declaration.js" */
/** @import { Banner } from "../play/notices.js" */
/** @import { Race } from "../race/racers.js" */

/** @type {{game: Game, race: string, time_limit_s: number, longest_absence_ms: number, is_rematch: boolean, may_join: boolean}} */
const config = JSON.parse(byId("config").textContent);
const { game } = config;

/** @type {Table | undefined} */
let table;
let playsOn = false;
let mayClaim = false;
let declinesClaim = false;
/** A win made on this page shows its last cards landing before the result covers them. */
let awaitsLanding = false;

const showProblem = onApiError((error) => showText(byId("veil-problem"), error.message));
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
  // The banner that gives a racer their place says it all.
  if (news) (table && !bannerInPlay() ? toast : announce)(news);
  if (race.status === "finished") {
    drawResult(game, race, myId);
    if (table?.attempt.confirmed.status === "playing") table.link.resync();
    const isLanding = awaitsLanding && mine?.status === "won";
    if (before?.status !== "finished" && !isLanding) openResult();
  }
  if (table) {
    table.refreshBanner();
  } else {
    showLinkState(true);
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
    msLeft ? `Race, ${inWordsLeft(msLeft, shortDuration)}` : "Race",
    msLeft,
    Boolean(table?.attempt.isInPlay),
  );
}

/**
 * @param {Race} race
 * @param {number} now
 */
function followAbsence(race, now) {
  const [aloneAt, before] = [leftAloneAt(race, feed.mine), mayClaim];
  mayClaim = aloneAt !== null && now >= aloneAt + config.longest_absence_ms;
  declinesClaim &&= mayClaim;
  const cost = dialog("confirm-resign").querySelector("p");
  if (cost) showText(cost, costOfResigning(race, feed.mine, mayClaim));
  if (mayClaim !== before) table?.refreshBanner();
}

/** The server counts the cards that it has heard of. */
async function claim() {
  await table?.attempt.untilSent();
  const race = await api("POST", `/races/${feed.id}/claim`).catch(onApiError((error) => toast(error.message)));
  if (race) feed.take(race);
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
 * @param {Attempt} attempt
 * @returns {Banner}
 */
function bannerWhenOver({ confirmed: { status } }) {
  const { race, mine } = feed;
  if (race?.status !== "finished")
    return signedOut() ?? { text: whileOthersPlay(status, race, mine), choices: { "New race": toHub } };
  const carryOn = () =>
    create(`/replays/${mine?.replay}/practice`).then(
      (next) => location.assign(`/attempts/${next.id}`),
      onApiError((error) => toast(error.message)),
    );
  const mayCarryOn = mine && mine.status !== "won";
  const [label, news] = race.rematch_status ? rematchOf(race, Boolean(mine)) : [];
  return {
    text: ["The race is over.", news].filter(Boolean).join(" "),
    choices: {
      Result: openResult,
      ...(mayCarryOn && { "Carry on as practice": carryOn }),
      ...(label && { [label]: rematch }),
    },
  };
}

/** @param {Attempt} attempt */
function sitDown(attempt) {
  byId("veil").hidden = true;
  byId("rivals").hidden = false;
  awaitsLanding = attempt.confirmed.status === "playing";
  if (awaitsLanding) announce("The race is on.");
  table = new Table(attempt, feed.socket, {
    route: `/race/${feed.id}`,
    isTimeUp: () => isTimeUp(attempt),
    bannerInPlay,
    bannerWhenOver: () => bannerWhenOver(attempt),
    onWin: () => {
      awaitsLanding = false;
      if (feed.race?.status === "finished") openResult();
    },
  });
  return table;
}

/**
 * Each of these is safe to repeat.
 * @param {"join" | "ready" | "leave" | "start" | "remove" | "readmit"} action
 * @param {object} [body]
 */
async function ask(action, body) {
  showText(byId("veil-problem"), null);
  try {
    if (action === "join") await ensurePlayer();
    const race = await api("POST", `/races/${feed.id}/${action}`, body);
    if (action === "leave") toHub();
    else feed.take(race);
  } catch (failure) {
    // The socket may have outlived the cookie. Once it has gone too, the page says what happened.
    onApiError((error) => {
      if (isSignedOut(error)) feed.socket.reopen();
      if (error.race) offerToLeave(error.race, byId("veil-problem"), () => ask(action, body));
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

offerOneTap();
const saved = findSaved(`/race/${config.race}`, null);
/** @type {string | null} who was racing here before a reload */
const formerRacer = history.state?.racer ?? null;
// The socket needs a player. A racer is one already, who may have to sign in again.
if (!saved && !formerRacer) await ensurePlayer().catch(showProblem);
const feed = new RaceFeed(config.race, {
  onRace: showRace,
  hasCards: () => Boolean(table),
  onCards: (snapshot, frame) => {
    const { link } = sitDown(Attempt.from(game, snapshot));
    if (frame) link.hear(frame);
  },
  onUnheard: (error) => table ?? (error.isBusy ? showBusy() : showLinkState(false)),
});
feed.myId = formerRacer;
if (saved) sitDown(new Attempt(game, saved)).link.resync();
setInterval(tick, 100);

byId("join").addEventListener("click", () => ask("join").then(() => byId("ready").focus()));
byId("ready").addEventListener("click", () => ask("ready"));
byId("leave").addEventListener("click", () => ask("leave"));
byId("search-again").addEventListener("click", () => findOpponent(game.id, byId("veil-problem")));
byId("show-result").addEventListener("click", openResult);
byId("share-race").addEventListener("click", () => share(linkTo(), byId("share-race")));
byId("rematch").addEventListener("click", rematch);
dialog("result").addEventListener("close", () => (byId("lobby").hidden = false));
bindHosting(ask);
watchQueues(byId("veil-problem"), (other) => other !== game.id && Boolean(feed.mine) && !byId("searching").hidden);
bindOpponents(() => game.id, byId("veil-problem"));
