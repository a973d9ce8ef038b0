// Joins an attempt to the board, the meters, the toolbar and the server.
import { Arrows } from "../board/arrows.js";
import { celebrate } from "../board/celebrate.js";
import { Hand } from "../board/hand.js";
import { listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { drawTray } from "../board/tray.js";
import { BoardView, FLIGHT_MS } from "../board/view.js";
import { isWon } from "../engine/board.js";
import { api, onApiError } from "../lib/api.js";
import { button, byId, dialog, pause, prefersStillness } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { changeSetting, settings, watchSettings } from "../lib/settings.js";
import { noteFirstGame } from "./first-visit.js";
import { forkBanner } from "./fork.js";
import { Hints } from "./hints.js";
import { Link } from "./link.js";
import { describeFlips, describeTurn } from "./moves.js";
import { announce, announceAlso, reopenBanner, showBanner, showLinkState, toast } from "./notices.js";
import { finishBanner, stuckBanner } from "./outlook.js";
import { Pause } from "./pause.js";
import { Keeper, keepPageOffline } from "./saved.js";
import { isSignedOut, signedOutBanner } from "./signed-out.js";
import { sound, soundOfTurn } from "./sounds.js";
import { Turns } from "./turns.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { Attempt, Reply } from "./attempt.js" */
/** @import { Banner } from "./notices.js" */
/** @import { Socket } from "./socket.js" */

/**
 * @typedef {object} Host what the page around the table decides
 * @property {string} route names this game among the saved ones
 * @property {boolean} [ranksMoves] as a daily does without being told
 * @property {() => Banner | null} bannerWhenOver
 * @property {() => Banner | null} [bannerInPlay] unless the game can be finished
 * @property {() => void} onWin once the last card has landed
 * @property {() => boolean} [isTimeUp] for when the server cannot be heard saying so
 * @property {() => void} [onSignedOut]
 * @property {() => void} [startAfresh] offered to someone who cannot sign in
 */

const STAGGER_MS = 70;
const LONGEST_CASCADE_MS = 1300;

export class Table {
  /** @type {Map<string, number>} */
  #delays = new Map();
  #landsAt = 0;
  #status;
  /** @type {ApiError | null} */
  #trouble = null;

  /**
   * @param {Attempt} attempt
   * @param {Socket} socket
   * @param {Host} host
   */
  constructor(attempt, socket, host) {
    const { game } = attempt;
    this.attempt = attempt;
    this.host = host;
    this.#status = attempt.confirmed.status;
    const ranksMoves = host.ranksMoves ?? attempt.confirmed.mode === "daily";
    this.turns = new Turns(attempt, (actions, isAddition) => this.#act(actions, isAddition), ranksMoves);
    this.hints = new Hints(
      this.turns,
      () => this.refreshBanner(),
      () => this.#review(),
    );
    byId("board").dataset.attempt = attempt.confirmed.id;
    this.#drawTray();
    this.view = new BoardView(byId("board"), game.rules, attempt.board);
    this.arrows = new Arrows(this.view);
    const notices = byId("notices");
    new ResizeObserver(() => this.view.keepClear(notices.offsetHeight)).observe(notices);
    this.hand = new Hand(game, this.view, {
      onMove: (move) => this.turns.make([move]),
      onRefusal: (reason) => {
        toast(reason);
        sound("refusal");
      },
      onNews: announce,
    });
    this.link = new Link(attempt, socket, {
      onState: (trouble) => {
        this.#trouble = trouble;
        this.refreshBanner();
        if (trouble && isSignedOut(trouble)) host.onSignedOut?.();
      },
      onRefusal: (error) => {
        this.turns.reset();
        toast(error.message);
      },
    });
    listenToPointer(this.hand);
    // The banner of a game that is over has the ways on, and the cards have no other use by then.
    byId("board").addEventListener("click", () => attempt.isOpen || reopenBanner());
    byId("banner-close").addEventListener("click", () => this.tabStop.focus());
    this.tabStop = listenToKeyboard(this.hand, this.#bindControls(), () => attempt.isPaused);
    this.pause = new Pause(attempt, { resync: () => this.link.resync(), focusCards: this.tabStop.focus });

    this.keeper = new Keeper(attempt, host.route, () => this.link.resync());
    attempt.addEventListener("fork", () => this.#explainFork());
    attempt.addEventListener("change", () => {
      this.#refresh();
      // Once the link has finished with whatever it is reading.
      queueMicrotask(() => {
        this.#carryOn();
        this.link.flush();
      });
    });
    watchSettings((name) => {
      this.#drawTray();
      this.hand.refresh();
      // Only the tab where it was chosen acts on it, or two would make the same moves.
      if (!dialog("settings").open) return;
      if (name === "autoPlay" || name === "autoFinish") this.turns.make([]);
      if (name === "sounds") sound("home");
    });
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && attempt.confirmed.status === "playing") this.link.resync();
    });
    keepPageOffline(host.route);
    noteFirstGame();
    setInterval(() => this.#tick(), 200);
    this.#tick();
    this.#refresh();
    if (attempt.version === 0) this.turns.make([]);
    this.link.flush();
  }

  /** @returns {Record<string, () => void>} the same controls, as keyboard shortcuts */
  #bindControls() {
    const undo = () => this.turns.undo();
    const redo = () => this.turns.redo();
    const toggleStock = () => this.#hasOpenStock && changeSetting("openStock", !settings.openStock);
    const hint = () => this.hints.ask();
    byId("hint").hidden = !this.hints.isOffered;
    byId("hint").addEventListener("click", hint);
    byId("undo").addEventListener("click", undo);
    byId("redo").addEventListener("click", redo);
    byId("restart").addEventListener("click", () => this.turns.restart());
    byId("resign-now").addEventListener("click", () => this.#resign());
    byId("resign-review").hidden = !this.hints.isOffered;
    byId("resign-review").addEventListener("click", () => this.#review());
    document.getElementById("open-stock")?.addEventListener("click", toggleStock);
    const help = () => dialog("help").showModal();
    return {
      u: undo,
      "ctrl+z": undo,
      r: redo,
      "ctrl+y": redo,
      "ctrl+shift+z": redo,
      s: toggleStock,
      h: hint,
      p: () => this.pause.toggle(),
      "?": help,
    };
  }

  /**
   * @param {string[]} actions
   * @param {boolean} isAddition to a turn that is still being announced
   */
  #act(actions, isAddition) {
    const stagger = prefersStillness() ? 0 : Math.min(STAGGER_MS, LONGEST_CASCADE_MS / actions.length);
    this.#delays = new Map(actions.map((action, index) => [action.split("-")[0], index * stagger]));
    this.#landsAt = performance.now() + (stagger && actions.length * stagger + FLIGHT_MS);
    toast(null);
    (isAddition ? announceAlso : announce)(describeTurn(actions, this.attempt));
    this.hand.hold(undefined);
    this.attempt.act(actions);
    sound(soundOfTurn(actions));
    if (actions[0] === "restart") toast("Back to the start. The clock runs on.");
  }

  #refresh() {
    const { attempt, turns } = this;
    turns.check();
    if (this.view.board !== attempt.board) {
      this.#drawTray();
      announceAlso(describeFlips(this.view.board, attempt.board));
      this.view.learn(attempt.memory.names);
      this.view.show(attempt.board, this.#delays);
      this.#delays = new Map();
      this.tabStop.mend();
    }
    this.hand.isEnabled = attempt.isInPlay;
    this.hand.refresh();
    if (!attempt.isTimeUp || attempt.confirmed.status !== "playing") this.#drawClock();
    byId("moves").textContent = String(attempt.line.length);
    byId("undos").textContent = String(attempt.undos);
    byId("par").textContent = String(attempt.confirmed.par ?? "");
    byId("par-meter").hidden = attempt.confirmed.par === null;
    button("undo").disabled = button("restart").disabled = !turns.canUndo;
    button("redo").disabled = !turns.canRedo;
    button("hint").disabled = !attempt.isInPlay;
    byId("resign").hidden = !attempt.isOpen;
    byId("board").dataset.pending = String(attempt.pending.length);
    this.refreshBanner();
    if (this.#status === "playing" && attempt.confirmed.status === "won") this.#win();
    this.#status = attempt.confirmed.status;
  }

  refreshBanner() {
    const { attempt } = this;
    const signedOut = this.#signedOutBanner();
    showLinkState(!this.#trouble || Boolean(signedOut), attempt.isInPlay, attempt.awaitsFace);
    this.pause.refresh(!this.#trouble);
    showBanner(
      signedOut ?? forkBanner(attempt, (actions) => this.#switchLine(actions)) ?? this.hints.banner ?? this.#banner(),
    );
    this.arrows.show({ hinted: this.hints.move });
  }

  /** @returns {Banner | null} */
  #signedOutBanner() {
    const { confirmed, pending, isTimeUp } = this.attempt;
    if (!this.#trouble || !isSignedOut(this.#trouble) || confirmed.status !== "playing" || isTimeUp) return null;
    const { text, choices } = signedOutBanner(this.#trouble, `/attempts/${confirmed.id}`, pending.length);
    const { startAfresh } = this.host;
    return { text, choices: { ...choices, ...(startAfresh && { "Start afresh": startAfresh }) } };
  }

  /** @returns {Banner | null} */
  #banner() {
    const { attempt, turns } = this;
    if (attempt.confirmed.status !== "playing" || attempt.isTimeUp) return this.host.bannerWhenOver();
    if (attempt.isPaused) return null;
    if (isWon(attempt.board)) return { text: "Sending your win…" };
    const lookBack = attempt.game.rules.hides_cards ? "Find where it was lost" : "Find the mistake";
    const help = { [lookBack]: () => this.hints.ask(), "Resign and review": () => this.#review() };
    return finishBanner(turns) ?? this.host.bannerInPlay?.() ?? stuckBanner(turns, this.hints.isOffered ? help : {});
  }

  /** A card in hand is not disturbed: the next tick after it is put down will do. */
  #carryOn() {
    if (!this.hand.held) this.turns.carryOn();
  }

  #tick() {
    this.#carryOn();
    const isTimeUp = this.host.isTimeUp?.() ?? false;
    if (!this.attempt.isTimeUp) this.#drawClock();
    if (isTimeUp === this.attempt.isTimeUp) return;
    this.attempt.isTimeUp = isTimeUp;
    this.#refresh();
    if (this.attempt.confirmed.status === "playing") this.link.resync();
  }

  #drawClock() {
    const text = shortDuration(this.attempt.elapsedMs);
    if (byId("clock").textContent !== text) byId("clock").textContent = text;
  }

  get #hasOpenStock() {
    const { rules } = this.attempt.game;
    return rules.draw_count > 0 && !rules.hides_cards;
  }

  #drawTray() {
    const { game, board } = this.attempt;
    if (!this.#hasOpenStock) return;
    const tray = byId("tray");
    const hadFocus = tray.contains(document.activeElement);
    tray.hidden = !settings.openStock;
    byId("open-stock").ariaPressed = String(settings.openStock);
    drawTray(tray, board, game.rules.draw_count, (draws) => {
      this.turns.make(Array(draws).fill("draw"));
    });
    if (hadFocus) this.view.elementAt(this.view.topOf("waste")).focus();
  }

  async #win() {
    await pause(this.#landsAt - performance.now());
    celebrate(this.view);
    sound("win");
    this.host.onWin();
  }

  #explainFork() {
    this.turns.reset();
    if (this.attempt.hasLostMoves) toast("This game ended before your last moves reached the server.");
  }

  /** @param {string[]} actions */
  #switchLine(actions) {
    this.hand.hold(undefined);
    this.attempt.act(actions);
    announce("The other line is on the table.");
  }

  /** @returns {Promise<Reply | void>} */
  async #resign() {
    if (!(await this.attempt.untilSent())) return toast("Your last moves have yet to be sent. Try again in a moment.");
    const reply = await api("POST", `/attempts/${this.attempt.confirmed.id}/resign`).catch(
      onApiError((error) => toast(error.message)),
    );
    if (reply?.version === this.attempt.confirmed.version) this.attempt.adopt({ ...this.attempt.confirmed, ...reply });
    this.link.resync();
    return reply;
  }

  /** A deal that is live elsewhere has no review yet. */
  async #review() {
    const reply = await this.#resign();
    if (reply?.replay) location.assign(`/replay/${reply.replay}`);
  }
}
