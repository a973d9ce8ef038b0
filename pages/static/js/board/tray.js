// The stock laid open, with the cards that this pass will reach marked.
import { html, svg } from "../lib/dom.js";
import { cardName, counted } from "../lib/format.js";

/** @import { Board } from "api-types" */

/**
 * @param {HTMLElement} tray
 * @param {Board} board
 * @param {number} drawCount
 * @param {(draws: number) => void} onDraw
 */
export function drawTray(tray, { stock, waste }, drawCount, onDraw) {
  const passed = inGroups(waste, drawCount).map((group) =>
    group.map((card) => chip("span", card, "in the waste", "passed")),
  );
  const coming = inGroups(stock, drawCount).map((group, index) =>
    group.map((card) => {
      if (card !== group.at(-1)) return chip("span", card, "skipped this pass");
      const reached = chip("button", card, `reached in ${counted(index + 1, "draw")}`);
      reached.addEventListener("click", () => onDraw(index + 1));
      return reached;
    }),
  );
  tray.classList.toggle("singles", drawCount === 1);
  tray.replaceChildren(...[...passed, ...coming].map((chips) => html("span", {}, ...chips)));
}

/**
 * @param {string[]} cards
 * @param {number} size
 */
const inGroups = (cards, size) =>
  Array.from({ length: Math.ceil(cards.length / size) }, (_, index) => cards.slice(index * size, (index + 1) * size));

/**
 * @param {"span" | "button"} tag
 * @param {string} card
 * @param {string} note
 */
function chip(tag, card, note, extraClass = "") {
  const picture = svg(
    "svg",
    { viewBox: "0 0 58 36", "aria-hidden": "true" },
    svg("use", {
      href: `#rank-${card[0]}`,
      transform: card[0] === "T" ? "translate(3 4) scale(.85 1)" : "translate(5 4)",
    }),
    svg("use", { href: `#suit-${card[1]}`, transform: "translate(44 18) scale(1.25)" }),
  );
  const label = `${cardName(card)}, ${note}`;
  const element = html(
    tag,
    { class: `chip suit-${card[1]} ${extraClass}`, "data-chip": card, "aria-label": label, title: label },
    picture,
  );
  if (tag === "span") element.role = "img";
  return element;
}
