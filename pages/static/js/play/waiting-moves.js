// Runs on every page: sends each saved game's pending moves, and reports the outcome.
import { currentPlayer } from "../lib/current-player.js";
import { html } from "../lib/dom.js";
import { PREFIX, readStored, writeStored } from "../lib/storage.js";
import { toast } from "./notices.js";
import { deliver } from "./outbox.js";
import { forgetGame, isUnsent, readGame, readGames } from "./store.js";

/** @import { Outcome } from "./outbox.js" */

/** @typedef {{id: string, name?: string, outcome: Outcome, player: string}} Report */

/** An open table sends its own moves well within this time. */
const WAIT_MS = 3000;
/** @type {Record<Outcome, string>} */
const MESSAGES = {
  won: "Your win was waiting in this browser, and has now been sent.",
  sent: "Your moves were waiting in this browser, and have now been sent.",
  late: "A game ended before the moves that were waiting in this browser could be sent. They do not count.",
  waiting: "Your last moves are kept in this browser. They will be sent as soon as the server can be reached.",
  refused: "The moves kept in this browser do not fit the game on the server. Open it to choose how it goes on.",
  "signed-out": "This browser holds unsent moves of a player who is signed out. Sign in as that player to send them.",
};
/** @type {Outcome[]} after which nothing is waiting */
const FINAL_OUTCOMES = ["won", "sent", "late"];

/** @type {Map<string, {outcome: Outcome, notice: HTMLElement}>} by game */
const shown = new Map();
const toasted = new Set();
const isTable = document.body.matches(".table");
let timer = 0;
let isSending = false;

export function sendWaitingMoves() {
  // By "pageshow", a table has opened its own game.
  for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, sendAll, { capture: true });
  addEventListener("storage", ({ key }) => key?.startsWith(`${PREFIX}game:`) && sendLater());
}

function sendLater(ms = 0) {
  clearTimeout(timer);
  timer = setTimeout(sendAll, Math.max(ms, WAIT_MS));
}

async function sendAll() {
  if (isSending) return sendLater();
  isSending = true;
  const atTable = document.getElementById("board")?.dataset.attempt;
  let hasChanged = false;
  for (const game of readGames("game").filter((each) => isUnsent(each) && each.confirmed.id !== atTable)) {
    const { outcome, retryAfterMs } = await deliver(game);
    if (outcome === "waiting") sendLater(retryAfterMs);
    if (!game.pending.length) continue;
    const report = { id: game.confirmed.id, name: game.name, outcome, player: currentPlayer() };
    if (FINAL_OUTCOMES.includes(outcome)) writeStored("reports", [...(readStored("reports") ?? []), report]);
    else show(report);
    hasChanged ||= !hasWaiting(report.id);
  }
  isSending = false;
  // Another tab may have sent them.
  for (const [id, { outcome, notice }] of shown)
    if (!FINAL_OUTCOMES.includes(outcome) && !hasWaiting(id)) notice.remove();
  // The home page says how each game stands.
  if (hasChanged && location.pathname === "/") location.reload();
  else if (!document.hidden) showReports();
}

/** Reports are stored, as the page that sent the moves may be out of sight or about to reload. */
function showReports() {
  /** @type {Report[]} */
  const reports = readStored("reports") ?? [];
  const own = reports.filter(({ player }) => player === currentPlayer());
  // A toast is easily missed, so a loss is told again on the next page that is not a table.
  writeStored("reports", isTable ? own.filter(({ outcome }) => outcome === "late") : null);
  own.forEach(show);
}

/** @param {string} id */
const hasWaiting = (id) => Boolean(readGame("game", id)?.pending.length);

/** @param {Report} report */
function show(report) {
  const { id, outcome } = report;
  if (isTable) {
    // A notice that stayed would cover the cards.
    if (!FINAL_OUTCOMES.includes(outcome) || toasted.has(id)) return;
    toasted.add(id);
    return toast(MESSAGES[outcome]);
  }
  const earlier = shown.get(id);
  if (earlier?.outcome === outcome && earlier.notice.isConnected) return;
  const kind = ["won", "sent"].includes(outcome) ? "success" : "warning";
  const notice = html(
    "div",
    { class: `flash waiting-moves ${kind}`, role: "status" },
    html("p", {}, MESSAGES[outcome]),
  );
  notice.append(...choices(report, notice));
  earlier?.notice.remove();
  document.querySelector("main")?.prepend(notice);
  shown.set(id, { outcome, notice });
}

/**
 * @param {Report} report
 * @param {HTMLElement} notice
 */
function choices({ id, name, outcome }, notice) {
  const game = readGame("game", id);
  if (outcome !== "signed-out") {
    // Offline, only the table's own address is in the cache.
    const href = (outcome === "waiting" && game?.route) || `/attempts/${id}`;
    return [html("a", { class: "button", href }, name ? `Open your ${name} game` : "Open the game")];
  }
  const discard = html("button", { class: "button danger" }, "Discard the moves");
  discard.addEventListener("click", () => {
    if (game) forgetGame(game);
    notice.remove();
  });
  return [html("a", { class: "button", href: "/account/sign-in" }, "Sign in to send them"), discard];
}
