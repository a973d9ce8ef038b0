// Draws a board. It knows no rules of play and no network: motion comes from comparing two layouts.
import { isKnown } from "../engine/board.js";
import { html, prefersReducedMotion } from "../lib/dom.js";
import { cardName, counted } from "../lib/format.js";
import { settings, watchSettings } from "../lib/settings.js";
import { cardElement, drawStock, paintFace, slotElement } from "./elements.js";
import { CARD_HEIGHT, layOut } from "./layout.js";
import { cardsIn, faceDownIn, isColumn, pileName, pilesOf } from "./piles.js";

/** @import { Board, Rules } from "api-types" */
/** @import { Layout, Place, Point, Rect, Slot } from "./layout.js" */

/** @typedef {{pile: string, card?: string}} Spot  a card, or a pile's empty place */

export const FLIGHT_MS = 190;
const FRAME_MS = 16;
const FLYING_Z_INDEX = 100;

/** @param {Point} point */
const translate = ({ x, y }) => `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;

/** @type {(rect: Rect, point: Point) => boolean} */
const contains = (rect, { x, y }) =>
  x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;

/**
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 */
const mustGet = (map, key) => /** @type {V} */ (map.get(key));

export class BoardView {
  /** @type {Layout | undefined} */
  #layout;
  #covered = 0;
  /** @type {string[]} */
  #dragged = [];
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Rules} rules
   * @param {Board} board
   */
  constructor(root, rules, board) {
    this.root = root;
    this.rules = rules;
    this.board = board;
    for (const pile of pilesOf(rules)) {
      const slot = slotElement(pile, rules, board);
      for (const card of cardsIn(board, pile)) this.cards.set(card, cardElement(card, rules));
      this.#slots.set(pile, slot);
      this.#groups.set(pile, html("div", { role: "group", "data-pile": pile }, slot));
    }
    root.replaceChildren(...this.#groups.values());
    this.#draw(null);
    new ResizeObserver(() => this.#draw(null)).observe(root);
    watchSettings((name) => (name === "leftHanded" || name === "largeIndices") && this.show(this.board));
  }

  get layout() {
    return /** @type {Layout} */ (this.#layout);
  }

  /**
   * @param {Board} board
   * @param {Map<string, number>} [delays] how long each card waits before it flies, in ms
   */
  show(board, delays = new Map()) {
    this.board = board;
    this.#draw(prefersReducedMotion() ? null : delays);
  }

  /**
   * Call before showing a board on which these cards have their own names.
   * @param {Map<string, string>} faces by their placeholders
   */
  learn(faces) {
    for (const [placeholder, card] of faces) {
      const element = this.cards.get(placeholder);
      if (!element) continue;
      this.cards.delete(placeholder);
      this.cards.set(card, element);
      paintFace(element, card);
    }
  }

  /** @param {number} height of the notices that lie over the foot of the board */
  keepClear(height) {
    if (height === this.#covered) return;
    this.#covered = height;
    this.show(this.board);
  }

  /** @param {string} card */
  placeOf(card) {
    return mustGet(this.layout.places, card);
  }

  /** @param {string} pile */
  slotOf(pile) {
    return mustGet(this.layout.slots, pile);
  }

  /**
   * @param {Point} corner
   * @returns {Rect}
   */
  cardRect({ x, y }) {
    return { x, y, width: this.layout.width, height: this.layout.width * CARD_HEIGHT };
  }

  /**
   * @param {string} pile
   * @returns {Spot}
   */
  topOf(pile) {
    return { pile, card: pile === "stock" ? undefined : cardsIn(this.board, pile).at(-1) };
  }

  /** @param {Spot} spot */
  elementAt({ pile, card }) {
    return card ? mustGet(this.cards, card) : mustGet(this.#slots, pile);
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Spot | undefined}
   */
  spotOf(target) {
    if (!(target instanceof HTMLElement)) return undefined;
    const pile = target.closest("[data-pile]")?.getAttribute("data-pile");
    return pile ? { pile, card: target.dataset.card } : undefined;
  }

  /**
   * Goes by where cards will land, so one in flight never stands in the way of the next move.
   * @param {Point} point
   * @returns {Spot | undefined}
   */
  spotAt(point) {
    const under = [...this.layout.places].filter(([, place]) => place.isShown && contains(this.cardRect(place), point));
    const [card, place] = under.at(-1) ?? [];
    if (card && place) return { pile: place.pile, card: mustGet(this.cards, card).dataset.card };
    const pile = [...this.layout.slots].find(([, slot]) => contains(slot.zone, point))?.[0];
    return pile ? { pile } : undefined;
  }

  get isMoving() {
    return [...this.cards.values()].some((element) => element.getAnimations().length);
  }

  /**
   * Puts a class on these elements, and takes it off all others.
   * @param {string} name
   * @param {HTMLElement[]} elements
   */
  mark(name, elements) {
    for (const element of [...this.cards.values(), ...this.#slots.values()]) {
      element.classList.toggle(name, elements.includes(element));
    }
  }

  /**
   * @param {string[]} cards
   * @param {Point} offset from where they lie
   */
  drag(cards, offset) {
    this.#dragged = cards;
    mustGet(this.cards, cards[0]).previousElementSibling?.classList.add("uncovered");
    for (const card of cards) {
      const [element, place] = [mustGet(this.cards, card), this.placeOf(card)];
      for (const animation of element.getAnimations()) animation.cancel();
      element.classList.add("dragged");
      element.style.zIndex = String(2 * FLYING_Z_INDEX + place.z);
      element.style.transform = translate({ x: place.x + offset.x, y: place.y + offset.y });
    }
  }

  /** @param {() => void} land may show a new board; otherwise the cards fly back */
  drop(land) {
    this.#dragged = [];
    this.mark("dragged", []);
    this.mark("uncovered", []);
    land();
    this.show(this.board);
  }

  /** @param {string} card */
  shake(card) {
    if (prefersReducedMotion()) return;
    const sway = [0, -4, 4, -2, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    mustGet(this.cards, card).firstElementChild?.animate(sway, 220);
  }

  /** @param {Map<string, number> | null} delays null puts cards in place at once */
  #draw(delays) {
    const focused = this.root.contains(document.activeElement) ? this.spotOf(document.activeElement) : undefined;
    this.#layout = layOut(
      this.rules,
      this.board,
      this.root.clientWidth,
      this.root.clientHeight,
      this.#covered,
      settings,
    );
    const origins = new Map(
      [...this.cards].map(([card, element]) => {
        const { transform, zIndex } = element.getAnimations().length ? getComputedStyle(element) : element.style;
        return [card, { transform, zIndex }];
      }),
    );
    this.root.style.setProperty("--w", `${this.layout.width}px`);
    for (const [pile, slot] of this.layout.slots) this.#drawPile(pile, slot);
    for (const [card, place] of this.layout.places) {
      if (this.#dragged.includes(card)) continue;
      moveCard(mustGet(this.cards, card), place, mustGet(origins, card), delays && (delays.get(card) ?? 0));
    }
    if (focused) this.#keepFocus(focused);
    this.root.dispatchEvent(new Event("layout"));
  }

  /**
   * @param {string} pile
   * @param {Slot} slot
   */
  #drawPile(pile, slot) {
    const [group, element] = [mustGet(this.#groups, pile), mustGet(this.#slots, pile)];
    const [cards, faceDown] = [cardsIn(this.board, pile), faceDownIn(this.board, pile)];
    group.ariaLabel = `${pileName(pile)}, ${counted(cards.length, "card")}${faceDown ? `, ${faceDown} face down` : ""}`;
    element.style.transform = translate(slot);
    if (pile === "stock") drawStock(element, this.rules, this.board);
    else element.ariaHidden = String(cards.length > 0);
    cards.forEach((card, index) => {
      const [child, place] = [mustGet(this.cards, card), this.placeOf(card)];
      if (group.children[index + 1] !== child) group.children[index].after(child);
      const cover = cards.length - 1 - index;
      // A face-down card is not named in the page, even if its face is known.
      const showsFace = isKnown(card) && !place.isFaceDown;
      if (showsFace) child.dataset.card = card;
      else delete child.dataset.card;
      const name = showsFace ? cardName(card) : place.isFaceDown ? "face down" : "a card that is turning up";
      child.ariaLabel = `${name}, ${pileName(pile)}${cover ? `, under ${counted(cover, "card")}` : ""}`;
      child.ariaHidden = String(!place.isShown || place.isFaceDown);
      child.classList.toggle("down", !showsFace);
      child.classList.toggle("turning", !showsFace && !place.isFaceDown);
      child.classList.toggle("covered", cover > 0 && isColumn(pile));
      child.classList.toggle("fanned", place.isFanned);
      child.classList.toggle("buried", !place.isShown);
    });
  }

  /**
   * Focus stays with its pile when the card that had it leaves or is covered.
   * @param {Spot} before
   */
  #keepFocus(before) {
    const place = before.card ? this.placeOf(before.card) : undefined;
    const stays = place?.pile === before.pile && place.isShown && !place.isFaceDown;
    this.elementAt(stays ? before : this.topOf(before.pile)).focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} element
 * @param {Place} place
 * @param {{transform: string, zIndex: string}} from
 * @param {number | null} delay null for no flight
 */
function moveCard(element, place, from, delay) {
  const before = element.style.transform;
  element.style.transform = translate(place);
  element.style.zIndex = String(place.z);
  if (element.style.transform === before) return;
  for (const animation of element.getAnimations()) animation.cancel();
  if (delay === null) return;
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
  const flight = element.animate([{ transform: from.transform }, { transform: element.style.transform }], timing);
  // Apart from the transform, which can then run off the main thread.
  const zIndex = FLYING_Z_INDEX + place.z;
  const lift = element.animate([{ zIndex: from.zIndex }, { zIndex, offset: 0.001 }, { zIndex }], timing);
  // An animation's first frame shows its start, so the card would stand still for that one.
  flight.currentTime = lift.currentTime = FRAME_MS;
}
