// The solver's review of a game, beside its replay.
import { askSolver, onApiError } from "../lib/api.js";
import { byId, html, showText } from "../lib/dom.js";
import { forEyes } from "../lib/format.js";
import { describeMove, endsOf } from "../play/moves.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {{first: number, last: number, extra: number}} Stretch
 * @typedef {object} Findings
 * @property {string} summary
 * @property {number | null} par
 * @property {number | null} over_par
 * @property {number | null} winnable_until
 * @property {string | null} losing_move
 * @property {string[] | null} winning_line
 * @property {Stretch[]} stretches
 */

export class Review {
  /** @type {Findings | null} */
  #findings = null;

  /**
   * @param {Timeline} timeline
   * @param {BoardView} view
   */
  constructor(timeline, view) {
    this.timeline = timeline;
    this.view = view;
  }

  /** @param {(version: number) => void} seek */
  async load(seek) {
    const complain = onApiError((error) => showText(byId("review-summary"), error.message));
    const findings = (this.#findings = await askSolver("GET", `/replays/${this.timeline.replay.id}/review`).catch(complain));
    if (!findings) return;
    const seekMove = (/** @type {number} */ moves) => seek(this.timeline.versionAfter(moves));
    byId("review-summary").textContent = headline(findings);
    showText(byId("review-detail"), findings.winning_line && forEyes(detail(findings)));
    showText(byId("review-show"), findings.winning_line && (findings.losing_move ? "Show the mistake" : "Show the last known win"));
    byId("review-show").onclick = () => seekMove(findings.winnable_until);
    drawStretches(findings.stretches, seekMove);
  }

  /** @param {number} version now on the board */
  mark(version) {
    const { winnable_until: safe = null, winning_line: line, losing_move: blunder } = this.#findings ?? {};
    const isThere = line && safe !== null && this.timeline.frames[version].reachedAt === this.timeline.versionAfter(safe);
    this.view.mark("hinted", isThere ? endsOf(this.view, line[0]) : []);
    this.view.mark("blunder", isThere && blunder ? endsOf(this.view, blunder).slice(0, 1) : []);
  }
}

/** @param {Findings} findings */
function headline({ summary, par, over_par: over }) {
  if (over === null) return summary;
  if (over < 0) return `Won in ${-over} under par (${par}). That beats the solver!`;
  return over ? `Won in ${over} over par (${par}).` : `Won right on par (${par}).`;
}

/** @param {Findings} findings */
function detail({ losing_move: blunder, winning_line: line, winnable_until: safe }) {
  const draws = (line ?? []).findIndex((move) => move !== "draw");
  const lead = draws ? `${draws === 1 ? "a draw" : `${draws} draws`}, then ` : "";
  const rescue = lead + describeMove(line?.[draws] ?? "");
  if (blunder) return `It was ${describeMove(blunder)}. The win was kept by ${rescue}.`;
  return `${safe ? `After move ${safe}` : "From the deal"}, a win begins with ${rescue}.`;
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
    const row = html("button", {}, html("span", {}, first === last ? `Move ${first}` : `Moves ${first} to ${last}`), bar, html("b", {}, `+${extra}`));
    row.addEventListener("click", () => seekMove(first - 1));
    return row;
  });
  byId("review-stretches").replaceChildren(...rows);
  byId("review-spent").hidden = !rows.length;
}
