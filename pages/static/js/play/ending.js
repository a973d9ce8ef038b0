// The sheet at the end of a daily or a practice win. The server writes it, and this keeps it fresh.
import { timeoutSignal } from "../lib/api.js";
import { byId, dialog, sleep } from "../lib/dom.js";
import { shortDuration } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { poll } from "../lib/poll.js";
import { share } from "../lib/share.js";
import { verdictsOn } from "./challenges.js";
import { HeldWin } from "./held-win.js";

/** @import { Attempt } from "./attempt.js" */

const TALLY_WAITS_MS = [0, 200, 300, 500, 1000, 2000];
/** A sheet that opens whole does not grow under a finger. */
const OPENS_WITHIN_MS = 900;
const RETRY_MS = 5000;

export class Ending {
  #sheet = dialog("result");
  /** @type {DOMStringMap | undefined} what came with the server's latest sheet */
  #served;
  /** @type {Map<string, string>} each part's HTML as last served, so that no button is replaced for nothing */
  #parts = new Map();
  /** Rises with each request, so that an older reply is ignored. */
  #latest = 0;
  #staleAt = Infinity;

  /**
   * @param {Attempt} attempt
   * @param {{dealPath: string, difficulty?: number | null, onAgain: () => void}} options
   *   `dealPath` is where others can play the same deal, and `difficulty` is for a new one
   */
  constructor(attempt, options) {
    this.attempt = attempt;
    this.options = options;
    this.#sheet.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement)) return;
      if (target.id === "again") options.onAgain();
      // A pasted layout has no result page: its link must hold the cards.
      const { shareText, sharePath = options.dealPath } = this.#served ?? {};
      if (target.id === "share") share(`${shareText}\n${linkTo(sharePath)}`, target);
    });
    attempt.addEventListener("change", () => this.#sheet.open && this.#drawKnown());
    poll((hasReturned) => (hasReturned || Date.now() >= this.#staleAt) && this.refresh(), 1000);
  }

  async show() {
    const { id, mode, status } = this.attempt.confirmed;
    this.#drawKnown();
    if (status === "won" && mode === "daily") {
      const hold = new HeldWin(id, () => {
        this.refresh();
        if (hold.answer && !hold.isHeld) this.#showVerdicts();
      });
      hold.follow();
    } else if (status === "won") this.#showVerdicts();
    await Promise.race([this.#awaitTally(), sleep(OPENS_WITHIN_MS)]);
    if (!this.#sheet.open) this.#sheet.showModal();
  }

  async refresh() {
    if (this.#sheet.open) await this.#load();
  }

  async #awaitTally() {
    for (const wait of TALLY_WAITS_MS) {
      await sleep(wait);
      if (!(await this.#load())) return;
    }
  }

  #drawKnown() {
    const { confirmed, pending, hasLostMoves } = this.attempt;
    byId("result-lost-moves").hidden = !hasLostMoves && !pending.length;
    if (this.#served) return;
    // By this browser's clock, time can be up before the server has said so.
    const status = confirmed.status === "playing" ? "expired" : confirmed.status;
    for (const each of this.#sheet.querySelectorAll("[data-status]"))
      each.toggleAttribute("hidden", !each.matches(`[data-status~=${status}]`));
    byId("result-time").textContent = shortDuration(confirmed.elapsed_ms);
    byId("result-home-count").textContent = String(Object.values(confirmed.board.foundations).reduce((a, b) => a + b));
    byId("result-moves").textContent = String(confirmed.moves);
  }

  /** @returns {Promise<boolean>} whether the win is still being counted */
  async #load() {
    const request = ++this.#latest;
    const { difficulty } = this.options;
    const path = `/attempts/${this.attempt.confirmed.id}/ending${difficulty ? `?difficulty=${difficulty}` : ""}`;
    this.#staleAt = Date.now() + RETRY_MS;
    const response = await fetch(path, { signal: timeoutSignal() }).catch(() => null);
    this.#staleAt += 1000 * Number(response?.headers.get("Retry-After") ?? 0);
    const text = response?.ok && (await response.text().catch(() => null));
    const page = new DOMParser().parseFromString(text || "", "text/html");
    const served = page.querySelector("main");
    if (!served || !(await addStyles(page))) return false;
    if (request === this.#latest) this.#draw(served);
    return "isCounting" in served.dataset;
  }

  /** @param {HTMLElement} served */
  #draw(served) {
    this.#served = served.dataset;
    this.#staleAt = Date.now() + Number(served.dataset.freshMs);
    this.#sheet.classList.toggle("under-par", "beatsPar" in served.dataset);
    const focused = document.activeElement;
    for (const part of served.children) {
      if (this.#parts.get(part.id) === part.innerHTML) continue;
      this.#parts.set(part.id, part.innerHTML);
      byId(part.id).replaceChildren(...part.childNodes);
    }
    if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? byId("result-title")).focus();
  }

  async #showVerdicts() {
    byId("result-verdicts").replaceChildren(...(await verdictsOn(this.attempt.confirmed.id, this.options.dealPath)));
  }
}

/** @type {Promise<boolean> | undefined} */
let styles;

/** @param {Document} page the served sheet, whose styles the first move has no need of */
function addStyles(page) {
  const link = page.querySelector("link");
  return (styles ??= new Promise((resolve) => {
    link?.addEventListener("load", () => resolve(true));
    link?.addEventListener("error", () => {
      styles = undefined;
      resolve(false);
    });
    document.head.append(link ?? "");
  }));
}
