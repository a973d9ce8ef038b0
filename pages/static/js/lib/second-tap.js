// A first tap often moves another control under the finger. This keeps a second tap from pressing it.
import { readStored, writeStored } from "./storage.js";

const CONTROLS = "a, button, input, label, select, summary, textarea";
const WITHIN_MS = 1000;
const FINGER_PX = 24;
const MOUSE_PX = 4;

/** @typedef {{x: number, y: number, at: number, pointer: string, label: string, control?: Element}} Tap */

/** @type {Tap | null} the last tap on a control, perhaps on the previous page */
let last = null;
/** @type {Tap | null} the first tap, if the current press is a second one */
let first = null;

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  // A board is one control, and handles double taps itself.
  const found = target.closest("[role=application]") ?? target.closest(CONTROLS);
  return found instanceof HTMLLabelElement ? found.control : found;
}

/** @param {Element} control */
const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent ?? "";

/** @type {(event: PointerEvent, tap: Tap) => boolean} */
const isAt = ({ clientX, clientY, pointerType }, { x, y, pointer }) =>
  pointerType === pointer && Math.hypot(clientX - x, clientY - y) <= (pointer === "mouse" ? MOUSE_PX : FINGER_PX);

/**
 * The same control can be pressed again and again, and so can a board, or a link such as "Next", on each new page.
 * @param {MouseEvent} event
 */
function dropIfStray(event) {
  const control = controlOf(event);
  if (!first || !control) return false;
  const outlastsPage = control.matches("a, [role=application]");
  const isSame = labelOf(control) === first.label && (control === first.control || outlastsPage);
  if (isSame) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** @param {PointerEvent} event */
function onPress(event) {
  const sinceMs = Date.now() - (last?.at ?? 0);
  first = last && sinceMs >= 0 && sinceMs < WITHIN_MS && isAt(event, last) ? last : null;
  const control = controlOf(event);
  if (dropIfStray(event) || !control) return;
  const { clientX: x, clientY: y, pointerType: pointer } = event;
  last = { x, y, pointer, at: Date.now(), label: labelOf(control), control };
}

const forget = () => (last = null);
const restoreLastTap = () => (last = readStored("last-tap", "sessionStorage"));

addEventListener("pointerdown", onPress, true);
// A click from the keyboard or a script has no count.
addEventListener("click", (event) => event.detail > 0 && dropIfStray(event), true);
addEventListener("pointermove", (event) => last && !isAt(event, last) && forget(), true);
addEventListener("pointercancel", forget, true);
addEventListener("pagehide", () => writeStored("last-tap", last && { ...last, control: undefined }, "sessionStorage"));
addEventListener("pageshow", ({ persisted }) => persisted && restoreLastTap());
restoreLastTap();
