// What the table says of the position itself: that it plainly wins, or that it is going nowhere.
import { plainFinish } from "../engine/finish.js";
import { isStuck } from "../engine/stuck.js";

/** @import { Banner } from "./notices.js" */
/** @import { Turns } from "./turns.js" */

/**
 * @param {Turns} turns
 * @returns {Banner | null}
 */
export function finishBanner(turns) {
  const finish = plainFinish(turns.attempt.game, turns.attempt.board);
  if (!finish) return null;
  if (turns.isFinishing) return { text: "Finishing your game…" };
  const choices = { Finish: () => turns.finish() };
  if (finish.isShortest || !turns.ranksMoves) return { text: "Every card can go home now.", choices };
  return { text: "Every card can go home now. By hand, you may need fewer moves.", choices };
}

/**
 * @param {Turns} turns
 * @param {Banner["choices"]} help what a practice game offers besides
 * @returns {Banner | null}
 */
export function stuckBanner(turns, help) {
  if (!isStuck(turns.attempt.game, turns.attempt.board)) return null;
  const choices = { Undo: () => turns.undo(), Restart: () => turns.restart(), ...help };
  return { text: "You are stuck: no move makes progress.", choices: turns.canUndo ? choices : {} };
}
