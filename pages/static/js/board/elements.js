// What a card, an empty place and the stock look like.
import { SUITS } from "../engine/rules.js";
import { html, svg } from "../lib/dom.js";
import { isColumn, pileName } from "./piles.js";

/** @import { Rules } from "../engine/declaration.js" */
/** @import { Board } from "../engine/rules.js" */

/** @param {string} card */
export function cardElement(card) {
  const face = svg(
    "svg",
    { class: `face suit-${card[1]}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("use", { href: `#index-${card}` }),
    svg("use", { href: `#body-${card}`, class: "body" }),
    svg("use", { href: `#suit-${card[1]}`, class: "side", transform: "translate(20 58) scale(1.36)" }),
  );
  return html("button", { class: "card", "data-card": card, tabindex: -1 }, face);
}

/**
 * @param {string} pile
 * @param {Rules} rules
 */
export function slotElement(pile, rules) {
  const slot = html("button", { class: "slot", tabindex: -1, "aria-label": `${pileName(pile)}, empty` });
  const emblem = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  if (SUITS.includes(pile)) emblem.append(svg("use", { href: `#suit-${pile}`, transform: "translate(50 70) scale(2.4)" }));
  if (isColumn(pile) && rules.gap === "king") {
    emblem.append(svg("use", { href: "#rank-K", transform: "translate(35 49) scale(1.5)" }));
  }
  slot.append(emblem);
  slot.classList.toggle("closed", isColumn(pile) && rules.gap === "nothing");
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
