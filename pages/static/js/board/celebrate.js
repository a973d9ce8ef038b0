import { prefersReducedMotion } from "../lib/dom.js";
import { CARD_HEIGHT } from "./layout.js";

/** @import { BoardView } from "./view.js" */

const WHEEL_STEPS = 24;

/**
 * The cards leave their foundations for a wheel that turns once around the result, then go home.
 * @param {BoardView} view
 */
export function celebrate(view) {
  if (prefersReducedMotion()) return;
  const { clientWidth, clientHeight } = view.root;
  const { width } = view.layout;
  const centre = { x: (clientWidth - width) / 2, y: (clientHeight - width * CARD_HEIGHT) / 2 };
  [...view.cards.values()].reverse().forEach((element, index, all) => {
    const wheel = Array.from({ length: WHEEL_STEPS + 1 }, (_, step) => {
      const angle = 2 * Math.PI * (index / all.length + step / WHEEL_STEPS / 2) - Math.PI;
      const x = centre.x * (1 + 0.92 * Math.sin(angle));
      const y = centre.y * (1 - 0.94 * Math.cos(angle));
      const transform = `translate(${x}px, ${y}px) rotate(${angle}rad)`;
      return { transform, offset: 0.12 + (0.76 * step) / WHEEL_STEPS };
    });
    const home = { transform: `${element.style.transform} rotate(0rad)`, easing: "ease-out" };
    element.animate([home, ...wheel, home], { duration: 4500, delay: (index % 13) * 25 });
  });
}
