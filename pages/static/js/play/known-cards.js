// What this browser has been shown of the cards that were dealt face down.
// Until then each has a placeholder name, "?" and its index among them, so that it can be moved.
import { cardsInPlay, faceDownCards, isKnown } from "../engine/board.js";

/** @import { Board } from "api-types" */

/** @typedef {(string | null)[]} Faces in the order of `faceDownCards` of the deal */

export class KnownCards {
  /** @type {Faces} */
  faces;
  /** The deal as far as it is known. It is replaced whenever more is. */
  deal;

  /** @param {Board} deal as the server gives it */
  constructor(deal) {
    this.faces = faceDownCards(deal).map(() => null);
    this.deal = withFaces(deal, this.faces);
  }

  get isComplete() {
    return !this.faces.includes(null);
  }

  /** Each card that is known, by its placeholder. */
  get names() {
    return new Map(this.faces.flatMap((card, index) => (card ? [[`?${index}`, card]] : [])));
  }

  /**
   * @param {Faces} [faces]
   * @returns {boolean} whether any was new
   */
  learn(faces = []) {
    const merged = this.faces.map(
      (card, index) => card ?? (faces[index] && isKnown(faces[index]) ? faces[index] : null),
    );
    if (String(merged) === String(this.faces)) return false;
    this.faces = merged;
    this.deal = withFaces(this.deal, merged);
    return true;
  }

  /**
   * @param {Board} predicted from `deal`
   * @param {Board} shown the same position, by the server
   */
  learnFrom(predicted, shown) {
    const [ours, theirs] = [predicted, shown].map(cardsInPlay);
    return this.learn(this.faces.map((_, index) => theirs[ours.indexOf(`?${index}`)]));
  }
}

/**
 * @param {Board} deal
 * @param {Faces} faces
 * @returns {Board}
 */
function withFaces(deal, faces) {
  const { tableau, stock, reserve, face_down: counts } = deal;
  if (!counts) return deal;
  const names = faces.map((card, index) => card ?? `?${index}`);
  /** @type {(pile: string[], count: number) => string[]} */
  const named = (pile, count) => [...names.splice(0, count), ...pile.slice(count)];
  return {
    ...deal,
    tableau: tableau.map((column, index) => named(column, counts[index])),
    stock: named(stock, stock.length),
    ...(reserve && { reserve: named(reserve, names.length) }),
  };
}
