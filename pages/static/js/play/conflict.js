// When two tabs or devices have played different moves, the player chooses which line to keep.
import { cardsHome, isWon } from "../engine/board.js";
import { counted } from "../lib/format.js";
import { actionsBetween } from "./lines.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Banner } from "./notices.js" */

/**
 * @param {Attempt} attempt
 * @param {string[]} line
 */
function describe(attempt, line) {
  const board = attempt.boardAfter(line);
  return isWon(board)
    ? `a win in ${line.length} moves`
    : `${counted(line.length, "move")} with ${counted(cardsHome(board), "card")} home`;
}

/**
 * @param {Attempt} attempt
 * @param {(actions: string[]) => void} act
 * @returns {Banner | null}
 */
export function conflictBanner(attempt, act) {
  const [other] = attempt.discardedLines;
  if (!other || !attempt.isInPlay) return null;
  const take = () => act(actionsBetween(attempt.line, attempt.discardedLines[0]));
  const keep = () => attempt.setDiscardedLines(attempt.discardedLines.slice(1));
  return {
    text:
      "Different moves were made in another tab or on another device. " +
      `This line is ${describe(attempt, attempt.line)}. The other is ${describe(attempt, other)}.`,
    choices: { "Keep this line": keep, "Take the other": take },
  };
}
