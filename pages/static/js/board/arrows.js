// Points out moves on a board: the card is lit, and an arrow leads to where it goes.
import { svg } from "../lib/dom.js";
import { pileFor } from "./piles.js";

/** @import { Point } from "./layout.js" */
/** @import { BoardView } from "./view.js" */

/** @typedef {{blunder?: string | null, hinted?: string | null}} Moves */

export class Arrows {
  #layer = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {Moves} */
  #moves = {};

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
    view.root.append(this.#layer);
    view.root.addEventListener("layout", () => this.#draw());
  }

  /** @param {Moves} moves */
  show(moves) {
    this.#moves = moves;
    this.#draw();
  }

  #draw() {
    const { view } = this;
    this.#layer.replaceChildren();
    for (const kind of /** @type {const} */ (["blunder", "hinted"])) {
      const [card, target] = this.#moves[kind]?.split("-") ?? [];
      view.mark(
        kind,
        card ? [view.elementAt(target ? { pile: view.placeOf(card).pile, card } : { pile: "stock" })] : [],
      );
      if (!target) continue;
      const host = view.topOf(pileFor(card, target));
      const d = arrow(
        view.placeOf(card),
        host.card ? view.placeOf(host.card) : view.slotOf(host.pile),
        view.layout.width,
      );
      this.#layer.append(svg("path", { d }), svg("path", { d, class: kind }));
    }
  }
}

/**
 * A slight curve between two cards, below their indices so that both can still be read.
 * @param {Point} from a card's corner
 * @param {Point} to
 * @param {number} width of a card
 */
function arrow(from, to, width) {
  const [start, end] = [from, to].map(({ x, y }) => ({ x: x + width * 0.5, y: y + width * 0.85 }));
  const bow = 0.12 * Math.sign(end.x - start.x);
  const bend = {
    x: (start.x + end.x) / 2 - bow * (end.y - start.y),
    y: (start.y + end.y) / 2 + bow * (end.x - start.x),
  };
  const back = Math.atan2(bend.y - end.y, bend.x - end.x);
  const [left, right] = [back - 0.55, back + 0.55].map(
    (angle) => `${end.x + Math.cos(angle) * width * 0.3} ${end.y + Math.sin(angle) * width * 0.3}`,
  );
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}M${left}L${end.x} ${end.y}L${right}`;
}
