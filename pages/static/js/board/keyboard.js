// The board is one tab stop. Inside it, keys move the focus from card to card.
import { movableCards } from "../engine/assist.js";
import { isHome } from "../engine/board.js";
import { settings } from "../lib/settings.js";
import { cardsIn, isSpreadDown, pilesAsSeen } from "./piles.js";

/** @import { MoveInput } from "./move-input.js" */
/** @import { Spot } from "./view.js" */

/**
 * @param {MoveInput} input
 * @param {Record<string, () => void>} shortcuts more keys, in lower case, as "u" or "ctrl+z"
 * @param {() => boolean} isCovered while the cards are covered, only the shortcuts work
 */
export function listenToKeyboard(input, shortcuts, isCovered) {
  const { view } = input;
  const piles = () => pilesAsSeen(view.rules, settings.leftHanded);
  let tabStop = view.elementAt(view.topOf("1"));
  tabStop.tabIndex = 0;

  const focused = () => view.spotOf(document.activeElement);
  /** @param {Spot | undefined} spot */
  const focus = (spot) => spot && view.elementAt(spot).focus({ preventScroll: true, focusVisible: true });

  /** @param {(from: Spot) => Spot | undefined} step */
  const walk = (step) => () => {
    const from = focused();
    if (from) focus(step(from));
    else focus(view.spotOf(tabStop));
  };

  /** @param {number} direction */
  const sideways = (direction) =>
    walk(({ pile }) => view.topOf(piles()[(piles().indexOf(pile) + direction + piles().length) % piles().length]));

  /** @param {number} direction */
  const along = (direction) =>
    walk(({ pile, card }) => {
      const shown = cardsIn(view.board, pile).filter(
        (other) => view.elementAt({ pile, card: other }).ariaHidden !== "true",
      );
      const next = card && shown[shown.indexOf(card) + direction];
      if (next) return { pile, card: next };
      if (isSpreadDown(pile) !== direction < 0) return undefined;
      const distance = (/** @type {string} */ other) => Math.abs(view.slotOf(other).x - view.slotOf(pile).x);
      const beyond = piles().filter((other) => isSpreadDown(other) !== isSpreadDown(pile));
      return view.topOf(beyond.sort((a, b) => distance(a) - distance(b))[0]);
    });

  function nextUseful() {
    const order = (/** @type {Spot} */ { pile, card }) =>
      piles().indexOf(pile) * 100 + (card ? view.placeOf(card).z : 0);
    const useful = input.held
      ? input.targets.map((pile) => view.topOf(pile))
      : movableCards(input.game, view.board)
          .filter((card) => !isHome(view.board, card))
          .map((card) => ({ pile: view.placeOf(card).pile, card }));
    useful.sort((a, b) => order(a) - order(b));
    const from = focused();
    if (useful.length) focus(useful.find((spot) => from && order(spot) > order(from)) ?? useful[0]);
    else input.listener.onRefusal(input.held ? input.whyNoMove(input.held) : "No card on the table can move");
  }

  /** @param {(card: string) => void} act */
  const withCard = (act) => () => {
    const card = input.held ?? focused()?.card;
    if (card) act(card);
  };

  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: sideways(-1),
    arrowright: sideways(1),
    arrowup: along(-1),
    arrowdown: along(1),
    escape: () => input.hold(undefined),
    n: nextUseful,
    m: withCard((card) => input.moveToBest(card)),
    f: withCard((card) => input.tryMove(`${card}-F`)),
    ...(view.rules.cells > 0 && { c: withCard((card) => input.moveToCell(card)) }),
    d: () => input.tryMove("draw"),
    ...shortcuts,
  };

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (event.altKey || isTyping || document.querySelector("dialog[open]")) return;
    const chord = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const action = (isCovered() ? shortcuts : keys)[chord + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });

  // Enter, Space and screen readers all arrive as a click that no pointer made.
  view.root.addEventListener("click", (event) => {
    if (event.detail === 0) input.tap(view.spotOf(event.target));
  });
  view.root.addEventListener("focusin", (event) => {
    const spot = view.spotOf(event.target);
    if (!spot) return;
    moveTabStop(view.elementAt(spot));
    input.pointAt(spot.card);
  });

  /** @param {HTMLElement} element */
  function moveTabStop(element) {
    tabStop.tabIndex = -1;
    tabStop = element;
    tabStop.tabIndex = 0;
  }

  return {
    /** Call when the board has changed: the tab stop may have been buried. */
    repair() {
      const spot = view.spotOf(tabStop);
      if (spot && tabStop.ariaHidden === "true") moveTabStop(view.elementAt(view.topOf(spot.pile)));
    },
    focus: () => tabStop.focus({ preventScroll: true }),
  };
}
