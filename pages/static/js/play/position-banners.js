// Banners for a position that can be finished automatically, or that is stuck.
import { plainFinish } from "../engine/finish.js";
import { isStuck } from "../engine/stuck.js";

/** @import { Banner } from "./notices.js" */
/** @import { UndoHistory } from "./undo-history.js" */

/**
 * @param {UndoHistory} undoHistory
 * @returns {Banner | null}
 */
export function finishBanner(undoHistory) {
  const finish = plainFinish(undoHistory.attempt.game, undoHistory.attempt.board);
  if (!finish) return null;
  if (undoHistory.isFinishing) return { text: "Finishing your game…" };
  const choices = { Finish: () => undoHistory.finish() };
  if (finish.isShortest || !undoHistory.ranksMoves) return { text: "Every card can go home now.", choices };
  return { text: "Every card can go home now. By hand, you may need fewer moves.", choices };
}

/**
 * @param {UndoHistory} undoHistory
 * @param {Banner["choices"]} help what a practice game offers besides
 * @returns {Banner | null}
 */
export function stuckBanner(undoHistory, help) {
  if (!isStuck(undoHistory.attempt.game, undoHistory.attempt.board)) return null;
  const choices = { Undo: () => undoHistory.undo(), Restart: () => undoHistory.restart(), ...help };
  return { text: "You are stuck: no move makes progress.", choices: undoHistory.canUndo ? choices : {} };
}
