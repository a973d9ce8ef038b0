// Taps and drags, by mouse, touch or pen.
import { carriedWith, isCell } from "../engine/board.js";
import { settings } from "../lib/settings.js";
import { targetFor } from "./piles.js";

/** @import { MoveInput } from "./move-input.js" */
/** @import { Point, Rect } from "./layout.js" */
/** @import { Spot } from "./view.js" */

const DRAG_STARTS_PX = 6;
/** A tap this soon after another, and this near it, is the second half of a double tap. */
const SECOND_TAP_MS = 600;
const SECOND_TAP_PX = 18;
/** A drag shorter than this share of a card's width was a tap by an unsteady finger. */
const WOBBLE = 0.25;
/** A legal pile takes the card if they share this much of its area, whatever else it covers. */
const ENOUGH_OVERLAP = 0.12;

/** @type {(a: Rect, b: Rect) => number} */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** @type {(first: PointerEvent, next: PointerEvent) => boolean} */
const isSecondTap = (first, next) =>
  next.timeStamp - first.timeStamp < SECOND_TAP_MS &&
  Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) < SECOND_TAP_PX;

/** @param {MoveInput} input */
export function listenToPointer(input) {
  const { view } = input;
  const { root } = view;
  /** @type {{id: number, start: Point, spot?: Spot, lifted?: string} | undefined} */
  let press;
  /** @type {PointerEvent | undefined} */
  let lastTap;

  /** @param {PointerEvent} event */
  function pointOf(event) {
    const { left, top } = root.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @type {(event: PointerEvent, start: Point) => Point} */
  const offsetOf = (event, start) => ({ x: pointOf(event).x - start.x, y: pointOf(event).y - start.y });

  /** @param {PointerEvent} event */
  function spotOf(event) {
    const [touched, landing] = [view.spotOf(event.target), view.spotAt(pointOf(event))];
    if (!view.isMoving) return touched ?? landing;
    const catchesFlyingCard = touched?.card && !input.held && !landing?.card && landing?.pile !== "stock";
    return catchesFlyingCard ? touched : landing;
  }

  /** @type {(event: PointerEvent, spot: Spot | undefined) => void} */
  function tap(event, spot) {
    // Where one tap moves a card, the second of a double tap would move whichever has taken its place.
    if (settings.oneTap && spot?.pile !== "stock" && lastTap && isSecondTap(lastTap, event)) return;
    lastTap = event;
    input.tap(spot);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    press = { id: event.pointerId, start: pointOf(event), spot: spotOf(event) };
    root.setPointerCapture(event.pointerId);
    input.pointAt(press.spot?.card);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press) return input.pointAt(view.spotOf(event.target)?.card);
    if (event.pointerId !== press.id) return;
    const [offset, card] = [offsetOf(event, press.start), press.spot?.card];
    if (!press.lifted && card && Math.hypot(offset.x, offset.y) > DRAG_STARTS_PX && input.canLift(card)) {
      // With another card in hand, a small slip is still a tap on its target.
      if (input.held && input.held !== card && Math.hypot(offset.x, offset.y) < WOBBLE * view.layout.width) return;
      press.lifted = card;
      input.hold(card);
    }
    if (press.lifted) view.drag(carriedWith(view.board, press.lifted), offset);
  });

  root.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    const { lifted, spot, start } = press;
    press = undefined;
    if (!lifted) return tap(event, spot);
    const offset = offsetOf(event, start);
    view.drop(() => {
      if (Math.hypot(offset.x, offset.y) < WOBBLE * view.layout.width) {
        input.hold(undefined);
        return tap(event, spot);
      }
      const target = dropTarget(input, lifted, offset);
      if (target) input.tryMove(`${lifted}-${target}`);
      else input.hold(undefined);
    });
  });

  root.addEventListener("pointercancel", () => {
    press = undefined;
    view.drop(() => input.hold(undefined));
  });
  root.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") input.pointAt(undefined);
  });
  // A long press would open the phone's menu in the middle of a drag.
  root.addEventListener("contextmenu", (event) => press && event.preventDefault());
}

/**
 * The legal pile that the card covers most; failing that, the illegal one, so as to say why.
 * @param {MoveInput} input
 * @param {string} card
 * @param {Point} offset
 */
function dropTarget(input, card, offset) {
  const { view } = input;
  const place = view.placeOf(card);
  const dropped = view.cardRect({ x: place.x + offset.x, y: place.y + offset.y });
  const covered = [...view.layout.slots]
    .map(([pile, { zone }]) => ({ pile, share: overlap(dropped, zone) / (dropped.width * dropped.height) }))
    .filter(({ share }) => share >= ENOUGH_OVERLAP)
    .sort((a, b) => b.share - a.share);
  const mostCovered = covered[0]?.pile;
  if (!mostCovered || (mostCovered === place.pile && covered[0].share > 0.65)) return null;
  const legal = input.targets.map((pile) => targetFor(view.board, pile));
  const targets = covered.map(({ pile }) => targetFor(view.board, pile));
  // A cell takes any card, so brushing one must not turn a refused move into a different one.
  const accepting = targets.find(
    (target) => target && legal.includes(target) && (!isCell(target) || isCell(mostCovered)),
  );
  return accepting ?? (mostCovered === place.pile ? null : targets[0]);
}
