// Joins an attempt to the board, the meters, the toolbar and the server.
import { Arrows } from "../board/arrows.js";
import { celebrate } from "../board/celebrate.js";
import { listenToKeyboard } from "../board/keyboard.js";
import { MoveInput } from "../board/move-input.js";
import { listenToPointer } from "../board/pointer.js";
import { drawTray } from "../board/tray.js";
import { BoardView, FLIGHT_MS } from "../board/view.js";
import { isWon } from "../engine/board.js";
import { api, onApiError } from "../lib/api.js";
import { button, byId, dialog, prefersReducedMotion, sleep } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { changeSetting, settings, watchSettings } from "../lib/settings.js";
import { readStored } from "../lib/storage.js";
import { Autosave } from "./autosave.js";
import { conflictBanner } from "./conflict.js";
import { describeFlips, describeActions } from "./describe.js";
import { recordFirstGame } from "./first-visit.js";
import { Hints } from "./hints.js";
import { announce, announceAlso, reopenBanner, showBanner, showConnectionState, toast } from "./notices.js";
import { Pause } from "./pause.js";
import { finishBanner, stuckBanner } from "./position-banners.js";
import { MoveSender } from "./sender.js";
import { isSignedOut, signedOutBanner } from "./signed-out.js";
import { sound, soundOfActions } from "./sounds.js";
import { coachKey, keepPageOffline } from "./store.js";
import { UndoHistory } from "./undo-history.js";

/** @import { AttemptReply } from "api-types" */
/** @import { ApiError } from "../lib/api.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Banner } from "./notices.js" */
/** @import { Socket } from "../lib/socket.js" */

/**
 * @typedef {object} TableOptions what the page around the table decides
 * @property {string} route names this game among the saved ones
 * @property {boolean} [ranksMoves] true by default in a daily
 * @property {boolean} [hasCoach] until the player says otherwise
 * @property {() => Banner | null} bannerWhenOver
 * @property {() => Banner | null} [bannerInPlay] unless the game can be finished
 * @property {() => void} onWin once the last card has landed
 * @property {() => void} [onLoss] once it is resigned or out of time, or as it opens so
 * @property {() => boolean} [isTimeUp] for when the server cannot be reached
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
  #isLost = false;
  /** @type {ApiError | null} */
  #error = null;
  /** @type {Coach | undefined} */
  #coach;

  /**
   * @param {Attempt} attempt
   * @param {Socket} socket
   * @param {TableOptions} options
   */
  constructor(attempt, socket, options) {
    const { game } = attempt;
    this.attempt = attempt;
    this.options = options;
    this.#status = attempt.confirmed.status;
    const ranksMoves = options.ranksMoves ?? attempt.confirmed.mode === "daily";
    this.undoHistory = new UndoHistory(attempt, (actions, isAddition) => this.#act(actions, isAddition), ranksMoves);
    this.hints = new Hints(
      this.undoHistory,
      () => this.refreshBanner(),
      () => this.#review(),
    );
    byId("board").dataset.attempt = attempt.confirmed.id;
    this.#drawTray();
    this.view = new BoardView(byId("board"), game.rules, attempt.board);
    this.arrows = new Arrows(this.view);
    const notices = byId("notices");
    new ResizeObserver(() => this.view.keepClear(notices.offsetHeight)).observe(notices);
    this.input = new MoveInput(game, this.view, {
      onMove: (move) => this.undoHistory.make([move]),
      onRefusal: (reason) => {
        toast(reason);
        sound("refusal");
      },
      onAnnouncement: announce,
    });
    this.sender = new MoveSender(attempt, socket, {
      onState: (error) => {
        this.#error = error;
        this.refreshBanner();
        if (error && isSignedOut(error)) options.onSignedOut?.();
      },
      onRefusal: (error) => {
        this.undoHistory.reset();
        toast(error.message);
      },
    });
    listenToPointer(this.input);
    // Once the game is over, a click on the board brings back the banner with its buttons.
    byId("board").addEventListener("click", () => attempt.isOpen || reopenBanner());
    byId("banner-close").addEventListener("click", () => this.tabStop.focus());
    this.tabStop = listenToKeyboard(this.input, this.#bindControls(), () => attempt.isPaused);
    this.pause = new Pause(attempt, { resync: () => this.sender.resync(), focusCards: this.tabStop.focus });

    this.autosave = new Autosave(attempt, options.route, () => this.sender.resync());
    attempt.addEventListener("conflict", () => this.#explainConflict());
    attempt.addEventListener("change", () => {
      this.#refresh();
      // Deferred until the sender has finished with the current frame.
      queueMicrotask(() => {
        this.#continueAutoPlay();
        this.sender.flush();
      });
    });
    watchSettings((name) => {
      this.#drawTray();
      this.input.refresh();
      // Only the tab where it was chosen acts on it, or two would make the same moves.
      if (!dialog("settings").open) return;
      if (name === "autoPlay" || name === "autoFinish") this.undoHistory.make([]);
      if (name === "sounds") sound("home");
    });
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && attempt.confirmed.status === "playing") this.sender.resync();
    });
    keepPageOffline(options.route);
    recordFirstGame();
    setInterval(() => this.#tick(), 200);
    this.#tick();
    this.#refresh();
    if (attempt.isOpen && (readStored(coachKey(attempt.confirmed.id)) ?? options.hasCoach)) this.#turnCoach(true);
    if (attempt.version === 0) this.undoHistory.make([]);
    this.sender.flush();
  }

  /** @returns {Record<string, () => void>} the same controls, as keyboard shortcuts */
  #bindControls() {
    const undo = () => this.undoHistory.undo();
    const redo = () => this.undoHistory.redo();
    const toggleStock = () => this.#hasOpenStock && changeSetting("openStock", !settings.openStock);
    const hint = () => this.hints.ask();
    byId("hint").hidden = !this.hints.isOffered;
    byId("hint").addEventListener("click", hint);
    byId("coach").addEventListener("click", () => {
      dialog("menu").close();
      this.#toggleCoach();
    });
    byId("undo").addEventListener("click", undo);
    byId("redo").addEventListener("click", redo);
    byId("restart").addEventListener("click", () => this.undoHistory.restart());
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
      k: () => this.#toggleCoach(),
      p: () => this.pause.toggle(),
      "?": help,
    };
  }

  #toggleCoach() {
    if (!this.attempt.isOpen) return;
    if (!this.hints.isOffered) return toast("Dailies, races and tournaments have no coach. Practice games do.");
    const isOn = !this.#coach?.isOn;
    toast(isOn ? "The coach is on. This game counts as played with help." : "The coach is off.");
    this.#turnCoach(isOn);
  }

  /** @param {boolean} isOn */
  async #turnCoach(isOn) {
    const loaded = await import("./coach.js").catch(() => toast("To get the coach, reload when you are online."));
    if (!loaded) return;
    this.#coach ??= new loaded.Coach(this.undoHistory, this.view, () => this.refreshBanner());
    this.#coach.turn(isOn);
  }

  /**
   * @param {string[]} actions
   * @param {boolean} isAddition to an undo group that is still being announced
   */
  #act(actions, isAddition) {
    const stagger = prefersReducedMotion() ? 0 : Math.min(STAGGER_MS, LONGEST_CASCADE_MS / actions.length);
    this.#delays = new Map(actions.map((action, index) => [action.split("-")[0], index * stagger]));
    this.#landsAt = performance.now() + (stagger && actions.length * stagger + FLIGHT_MS);
    toast(null);
    (isAddition ? announceAlso : announce)(describeActions(actions, this.attempt));
    this.input.hold(undefined);
    this.attempt.act(actions);
    sound(soundOfActions(actions));
    if (actions[0] === "restart") toast("Back to the start. The clock runs on.");
  }

  #refresh() {
    const { attempt, undoHistory } = this;
    undoHistory.resetIfChanged();
    if (this.view.board !== attempt.board) {
      this.#drawTray();
      announceAlso(describeFlips(this.view.board, attempt.board));
      this.view.learn(attempt.knownCards.names);
      this.view.show(attempt.board, this.#delays);
      this.#delays = new Map();
      this.tabStop.repair();
    }
    this.input.isEnabled = attempt.isInPlay;
    this.input.refresh();
    if (!attempt.isTimeUp || attempt.confirmed.status !== "playing") this.#drawClock();
    byId("moves").textContent = String(attempt.line.length);
    byId("undos").textContent = String(attempt.undos);
    byId("par").textContent = String(attempt.confirmed.par ?? "");
    byId("par-meter").hidden = attempt.confirmed.par === null;
    button("undo").disabled = button("restart").disabled = !undoHistory.canUndo;
    button("redo").disabled = !undoHistory.canRedo;
    button("hint").disabled = !attempt.isInPlay;
    byId("coach").hidden = !attempt.isOpen || !this.hints.isOffered;
    byId("resign").hidden = !attempt.isOpen;
    byId("board").dataset.pending = String(attempt.pending.length);
    this.refreshBanner();
    if (this.#status === "playing" && attempt.confirmed.status === "won") this.#win();
    this.#status = attempt.confirmed.status;
    const isLost = this.#status === "playing" ? attempt.isTimeUp : this.#status !== "won";
    if (isLost && !this.#isLost) this.options.onLoss?.();
    this.#isLost = isLost;
  }

  refreshBanner() {
    const { attempt } = this;
    const signedOut = this.#signedOutBanner();
    showConnectionState(!this.#error || Boolean(signedOut), attempt.isInPlay, attempt.awaitsFace);
    this.pause.refresh(!this.#error);
    const urgent = signedOut ?? conflictBanner(attempt, (actions) => this.#switchLine(actions)) ?? this.hints.banner;
    showBanner(urgent ?? this.#coach?.banner ?? this.#banner());
    this.#coach?.refresh(!this.#error, !urgent);
    this.arrows.show({ hinted: this.hints.move });
  }

  /** @returns {Banner | null} */
  #signedOutBanner() {
    const { confirmed, pending, isTimeUp } = this.attempt;
    if (!this.#error || !isSignedOut(this.#error) || confirmed.status !== "playing" || isTimeUp) return null;
    const { text, choices } = signedOutBanner(this.#error, `/attempts/${confirmed.id}`, pending.length);
    const { startAfresh } = this.options;
    return { text, choices: { ...choices, ...(startAfresh && { "Start afresh": startAfresh }) } };
  }

  /** @returns {Banner | null} */
  #banner() {
    const { attempt, undoHistory } = this;
    if (attempt.confirmed.status !== "playing" || attempt.isTimeUp) return this.options.bannerWhenOver();
    if (attempt.isPaused) return null;
    if (isWon(attempt.board)) return { text: "Sending your win…" };
    const findMistake = attempt.game.rules.hides_cards ? "Find where it was lost" : "Find the mistake";
    const help = { [findMistake]: () => this.hints.ask(), "Resign and review": () => this.#review() };
    return (
      finishBanner(undoHistory) ??
      this.options.bannerInPlay?.() ??
      stuckBanner(undoHistory, this.hints.isOffered ? help : {})
    );
  }

  /** Not while a card is held. The next tick tries again. */
  #continueAutoPlay() {
    if (!this.input.held) this.undoHistory.continueAutoPlay();
  }

  #tick() {
    this.#continueAutoPlay();
    const isTimeUp = this.options.isTimeUp?.() ?? false;
    if (!this.attempt.isTimeUp) this.#drawClock();
    if (isTimeUp === this.attempt.isTimeUp) return;
    this.attempt.isTimeUp = isTimeUp;
    this.#refresh();
    if (this.attempt.confirmed.status === "playing") this.sender.resync();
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
      this.undoHistory.make(Array(draws).fill("draw"));
    });
    if (hadFocus) this.view.elementAt(this.view.topOf("waste")).focus();
  }

  async #win() {
    await sleep(this.#landsAt - performance.now());
    celebrate(this.view);
    sound("win");
    this.options.onWin();
  }

  #explainConflict() {
    this.undoHistory.reset();
    if (this.attempt.hasLostMoves) toast("This game ended before your last moves reached the server.");
  }

  /** @param {string[]} actions */
  #switchLine(actions) {
    this.input.hold(undefined);
    this.attempt.act(actions);
    announce("The other line is on the table.");
  }

  /** @returns {Promise<AttemptReply | void>} */
  async #resign() {
    if (!(await this.attempt.untilSent())) return toast("Your last moves have yet to be sent. Try again in a moment.");
    const reply = await api("POST", `/attempts/${this.attempt.confirmed.id}/resign`).catch(
      onApiError((error) => toast(error.message)),
    );
    if (reply?.version === this.attempt.confirmed.version) this.attempt.adopt({ ...this.attempt.confirmed, ...reply });
    this.sender.resync();
    return reply;
  }

  /** Resigns and opens the review. There is none while others are still ranked on this deal. */
  async #review() {
    const reply = await this.#resign();
    if (reply?.replay) location.assign(`/replay/${reply.replay}`);
  }
}
