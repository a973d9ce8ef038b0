// The solver's review of a game, beside its replay.
import { Arrows } from "../board/arrows.js";
import { askSolver, onApiError } from "../lib/api.js";
import { byId, html, showText } from "../lib/dom.js";
import { forEyes } from "../lib/format.js";
import { describeOnBoard } from "../play/moves.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Board } from "../engine/board.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {{first: number, last: number, extra: number}} Stretch
 * @typedef {object} Findings
 * @property {string} summary
 * @property {number | null} par
 * @property {number | null} over_par
 * @property {number | null} winnable_until
 * @property {number | null} lost_at
 * @property {string | null} losing_move
 * @property {"mistake" | "hidden_card" | "unknown" | null} cause
 * @property {string[] | null} winning_line
 * @property {Stretch[]} stretches
 */

export class Review {
  /** @type {Findings | null} */
  #findings = null;
  #version = 0;

  /**
   * @param {Timeline} timeline
   * @param {BoardView} view
   */
  constructor(timeline, view) {
    this.timeline = timeline;
    this.arrows = new Arrows(view);
  }

  /** @param {(version: number) => void} seek */
  async load(seek) {
    const complain = onApiError((error) => showText(byId("review-summary"), error.message));
    const findings = (this.#findings = await askSolver("GET", `/replays/${this.timeline.replay.id}/review`).catch(
      complain,
    ));
    if (!findings) return;
    const seekMove = (/** @type {number} */ moves) => seek(this.timeline.versionAfter(moves));
    byId("review-summary").textContent = headline(findings);
    drawStretches(findings.stretches, seekMove);
    const { winning_line: line, winnable_until: safe, losing_move: blunder, cause } = findings;
    const fault = cause === "mistake" ? "mistake" : "move";
    if (!line) return;
    const turn = this.timeline.versionAfter(safe);
    const { board } = this.timeline.frames[turn];
    const rescue = opening(line, board);
    showText(byId("review-blunder"), blunder && forEyes(`The ${fault}: ${describeOnBoard(blunder, board)}.`));
    showText(
      byId("review-rescue"),
      forEyes(
        blunder
          ? `The way to win: ${rescue}.`
          : `${safe ? `After move ${safe}` : "From the deal"}, a win begins with ${rescue}.`,
      ),
    );
    showText(byId("review-show"), blunder ? `Show the ${fault}` : "Show that position");
    byId("review-show").onclick = () => seek(turn);
    byId("turning-point").hidden = findings.lost_at === null;
    byId("turning-point").style.setProperty("--share", String(turn / (this.timeline.frames.length - 1)));
    this.mark(this.#version);
  }

  /** @param {number} version now on the board */
  mark(version) {
    this.#version = version;
    const { winnable_until: safe = null, winning_line: line, losing_move: blunder } = this.#findings ?? {};
    const isThere =
      line && safe !== null && this.timeline.frames[version].reachedAt === this.timeline.versionAfter(safe);
    this.arrows.show(isThere ? { hinted: line[0], blunder } : {});
  }
}

/** @param {Findings} findings */
function headline({ summary, par, over_par: over }) {
  if (over === null) return summary;
  if (over < 0) return `Won in ${-over} under par (${par}). That beats the solver!`;
  return over ? `Won in ${over} over par (${par}).` : `Won right on par (${par}).`;
}

/**
 * As far as the first card that moves, since a draw alone tells little.
 * @param {string[]} line
 * @param {Board} board
 */
function opening(line, board) {
  const draws = line.findIndex((move) => move !== "draw");
  return (draws ? `${draws === 1 ? "a draw" : `${draws} draws`}, then ` : "") + describeOnBoard(line[draws], board);
}

/**
 * @param {Stretch[]} stretches
 * @param {(moves: number) => void} seekMove
 */
function drawStretches(stretches, seekMove) {
  const costly = stretches.filter(({ extra }) => extra > 0);
  const most = Math.max(...costly.map(({ extra }) => extra));
  const rows = costly.map(({ first, last, extra }) => {
    const bar = html("i");
    bar.style.setProperty("--share", String(extra / most));
    const row = html(
      "button",
      {},
      html("span", {}, first === last ? `Move ${first}` : `Moves ${first} to ${last}`),
      bar,
      html("b", {}, `+${extra}`),
    );
    row.addEventListener("click", () => seekMove(first - 1));
    return row;
  });
  byId("review-stretches").replaceChildren(...rows);
  byId("review-spent").hidden = !rows.length;
}
