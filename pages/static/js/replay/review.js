// The solver's review of a game, beside its replay.
import { Arrows } from "../board/arrows.js";
import { api, askSolver, onApiError } from "../lib/api.js";
import { byId, html, showText } from "../lib/dom.js";
import { withCardSymbols } from "../lib/format.js";
import { describeOnBoard } from "../play/describe.js";

/** @import { Board, GameReview, Stretch } from "api-types" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Timeline } from "./timeline.js" */

export class Review {
  /** @type {GameReview | null} */
  #review = null;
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
    const showError = onApiError((error) => showText(byId("review-summary"), error.message));
    const review = await askSolver(() => api("GET", `/replays/${this.timeline.replay.id}/review`)).catch(showError);
    if (!review) return;
    this.#review = review;
    const seekMove = (/** @type {number} */ moves) => seek(this.timeline.versionAfter(moves));
    byId("review-summary").textContent = headline(review);
    drawStretches(review.stretches, seekMove);
    const { winning_line: line, winnable_until: safe, losing_move: blunder, cause } = review;
    const fault = cause === "mistake" ? "mistake" : "move";
    if (!line || safe === null) return;
    const turningPoint = this.timeline.versionAfter(safe);
    const { board } = this.timeline.frames[turningPoint];
    const winningStart = opening(line, board);
    showText(byId("review-blunder"), blunder && withCardSymbols(`The ${fault}: ${describeOnBoard(blunder, board)}.`));
    showText(
      byId("review-rescue"),
      withCardSymbols(
        blunder
          ? `The way to win: ${winningStart}.`
          : `${safe ? `After move ${safe}` : "From the deal"}, a win begins with ${winningStart}.`,
      ),
    );
    showText(byId("review-show"), blunder ? `Show the ${fault}` : "Show that position");
    byId("review-show").onclick = () => seek(turningPoint);
    byId("turning-point").hidden = review.lost_at === null;
    byId("turning-point").style.setProperty("--share", String(turningPoint / (this.timeline.frames.length - 1)));
    this.mark(this.#version);
  }

  /** @param {number} version now on the board */
  mark(version) {
    this.#version = version;
    const { winnable_until: safe = null, winning_line: line, losing_move: blunder } = this.#review ?? {};
    const isThere =
      line && safe !== null && this.timeline.frames[version].reachedAt === this.timeline.versionAfter(safe);
    this.arrows.show(isThere ? { hinted: line[0], blunder } : {});
  }
}

/** @param {GameReview} review */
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
