// What a card, an empty place and the stock look like.
import { SUITS, isKnown } from "../engine/board.js";
import { html, svg } from "../lib/dom.js";
import { withCardNames } from "../lib/format.js";
import { isColumn, pileName } from "./piles.js";

/** @import { Board, Rules } from "api-types" */

/**
 * @param {string} card
 * @param {Rules} rules
 */
export function cardElement(card, rules) {
  const element = html(
    "button",
    { class: "card", tabindex: -1 },
    svg("svg", { class: "face", viewBox: "0 0 100 140", "aria-hidden": "true" }),
  );
  if (rules.hides_cards) element.append(html("span", { class: "back" }));
  if (isKnown(card)) paintFace(element, card);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} card
 */
export function paintFace(element, card) {
  const [face] = element.children;
  face.classList.add(`suit-${card[1]}`);
  face.append(
    svg("use", { href: `#index-${card}`, class: "index" }),
    svg(
      "g",
      { class: "large-index" },
      svg("use", {
        href: `#rank-${card[0]}`,
        transform: card[0] === "T" ? "translate(8 8) scale(1.25 1.36)" : "translate(10 8) scale(1.36)",
      }),
      svg("use", { href: `#suit-${card[1]}`, transform: "translate(76 27) scale(1.85)" }),
    ),
    svg("use", { href: `#body-${card}`, class: "body" }),
    svg("use", { href: `#suit-${card[1]}`, class: "side", transform: "translate(20 58) scale(1.36)" }),
  );
}

/**
 * @param {string} pile
 * @param {Rules} rules
 * @param {Board} board
 */
export function slotElement(pile, rules, { base }) {
  const slot = html("button", { class: "slot", tabindex: -1, "aria-label": `${pileName(pile)}, empty` });
  const emblem = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  if (SUITS.includes(pile))
    emblem.append(svg("use", { href: `#suit-${pile}`, transform: `translate(50 ${base ? 96 : 70}) scale(2.4)` }));
  if (SUITS.includes(pile) && base) {
    emblem.append(
      svg("use", { href: `#rank-${base}`, transform: `translate(${base === "T" ? 23 : 35} 18) scale(1.5)` }),
    );
    slot.ariaLabel += withCardNames(`, starts with ${base}${pile}`);
    slot.classList.add("has-base");
  }
  if (isColumn(pile) && rules.gap === "king") {
    emblem.append(svg("use", { href: "#rank-K", transform: "translate(35 49) scale(1.5)" }));
  }
  slot.append(emblem);
  slot.classList.toggle("closed", pile === "reserve" || (isColumn(pile) && rules.gap === "nothing"));
  slot.classList.toggle("stock", pile === "stock");
  return slot;
}

/**
 * @param {HTMLElement} slot
 * @param {Rules} rules
 * @param {Board} board
 */
export function drawStock(slot, rules, { stock, waste }) {
  const isSpent = !stock.length && rules.passes === "one";
  slot.classList.toggle("spent", isSpent);
  slot.classList.toggle("full", stock.length > 0);
  if (stock.length) {
    slot.ariaLabel = `Draw from the stock, ${stock.length} left`;
    slot.replaceChildren(String(stock.length));
  } else if (isSpent) {
    slot.ariaLabel = "stock, used up: there is no redeal";
    slot.replaceChildren(icon("close"));
  } else {
    slot.ariaLabel = waste.length ? "Turn the waste back over" : "stock, empty";
    slot.replaceChildren(waste.length ? icon("restart") : "");
  }
}

/** @param {string} name */
const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("use", { href: `#icon-${name}` }));
