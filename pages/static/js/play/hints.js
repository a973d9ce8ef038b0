// Asks the solver about the position on the table. An answer lasts until the next move.
import { api, askSolver, onApiError } from "../lib/api.js";
import { counted } from "../lib/format.js";
import { describeOnBoard } from "./describe.js";
import { toast } from "./notices.js";

/** @import { Hint } from "api-types" */
/** @import { Banner } from "./notices.js" */
/** @import { UndoHistory } from "./undo-history.js" */

export class Hints {
  /** @type {{version: number, hint?: Hint} | null} */
  #asked = null;

  /**
   * @param {UndoHistory} undoHistory
   * @param {() => void} onChange
   * @param {() => void} review resigns, and opens the review
   */
  constructor(undoHistory, onChange, review) {
    this.undoHistory = undoHistory;
    this.attempt = undoHistory.attempt;
    this.onChange = onChange;
    this.review = review;
  }

  get isOffered() {
    return this.attempt.confirmed.mode === "practice";
  }

  get #current() {
    return this.attempt.isInPlay && this.#asked?.version === this.attempt.version ? this.#asked : null;
  }

  get move() {
    return this.#current?.hint?.move ?? null;
  }

  /** Asking again follows the hint. */
  async ask() {
    const { attempt } = this;
    if (!attempt.isInPlay) return;
    if (!this.isOffered) return toast("Dailies, races and tournaments have no hints. Practice games do.");
    if (this.#current) return this.#follow();
    const { version } = (this.#asked = { version: attempt.version });
    // Also while paused, or the banner would say "Thinking" for ever.
    const isWanted = () => attempt.isOpen && attempt.version === version && this.#asked?.version === version;
    this.onChange();
    const isSent = await attempt.untilSent();
    if (!isWanted()) return;
    if (!isSent) {
      this.#asked = null;
      toast("A hint needs the server, and your last moves have yet to reach it.");
      return this.onChange();
    }
    const hint = await askSolver(() => api("POST", `/attempts/${attempt.confirmed.id}/hint`), isWanted).catch(
      onApiError((error) => toast(error.message)),
    );
    if (!isWanted()) return;
    // Another tab may have moved meanwhile.
    this.#asked = hint?.version === version ? { version, hint } : null;
    this.onChange();
  }

  #follow() {
    const { move, undo_to: safe = null } = this.#current?.hint ?? {};
    if (move) this.undoHistory.make([move]);
    else if (safe !== null) this.undoHistory.undoTo(safe);
  }

  /** @returns {Banner | null} */
  get banner() {
    if (!this.#current) return null;
    const { hint } = this.#current;
    if (!hint) return { text: "Thinking…" };
    const { move, undo_to: safe } = hint;
    const hidesCards = this.attempt.game.rules.hides_cards;
    if (move) {
      const described = describeOnBoard(move, this.attempt.board);
      const text = hidesCards ? `Hint, knowing every card: ${described}.` : `Hint: ${described}.`;
      return { text, choices: { "Play it": () => this.#follow() } };
    }
    if (hint.verdict === "unknown") return { text: "The solver cannot tell whether this can still be won." };
    const made = this.attempt.line.length;
    const review = { "Resign and review": this.review };
    if (safe === null && !made)
      return { text: hidesCards ? "This deal can't be won, even knowing every card." : "This deal can't be won." };
    if (safe === null) return { text: "This can't be won, and no earlier position is known to win.", choices: review };
    return {
      text: hidesCards ? "This can't be won any more, even knowing every card." : "This can't be won any more.",
      choices: { [`Go back ${counted(made - safe, "move")}`]: () => this.#follow(), ...review },
    };
  }
}
