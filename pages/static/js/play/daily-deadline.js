// The end of a daily: new tries stop as the day turns, and games in play half an hour later.
import { serverNow } from "../lib/clock.js";

/** @import { Table } from "./table.js" */

const POLL_MS = 2000;

export class DailyDeadline {
  /**
   * @param {string} closesAt
   * @param {string} finalAt
   */
  constructor(closesAt, finalAt) {
    this.closesAt = Date.parse(closesAt);
    this.finalAt = Date.parse(finalAt);
  }

  get isClosed() {
    return serverNow() >= this.closesAt;
  }

  get isFinal() {
    return serverNow() >= this.finalAt;
  }

  /** Once the day is final, new games are practice. */
  get takesNewGames() {
    return !this.isClosed || this.isFinal;
  }

  /**
   * @param {Table} table
   * @param {string} route the address that names this game or its date
   */
  follow(table, route) {
    const { attempt } = table;
    const draw = () => {
      const { status, started_at: startedAt, elapsed_ms: elapsed } = attempt.confirmed;
      const isLate = (status === "playing" && this.isClosed) || Date.parse(startedAt) + elapsed >= this.closesAt;
      // After the turn, the address of today's daily leads to another deal, and a reload would lose this game.
      if (isLate && location.pathname !== route) history.replaceState(history.state, "", route);
    };
    attempt.addEventListener("change", draw);
    draw();
    setInterval(() => {
      draw();
      table.refreshBanner();
      // The replay opens by the server's clock, which may be a little behind.
      if (this.isFinal && !attempt.confirmed.replay && !document.hidden) table.sender.resync();
    }, POLL_MS);
  }
}
