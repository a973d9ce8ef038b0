// Puts a refusal in words, from the engine's own table, which the table's page carries.
import { byId } from "../lib/dom.js";

/** @typedef {{reason: string, parameters: Record<string, string | number>}} Refusal */

/** @type {Record<string, string> | undefined} */
let sentences;

/** @param {Refusal} refusal */
export function inWords({ reason, parameters }) {
  sentences ??= /** @type {Record<string, string>} */ (JSON.parse(byId("refusals").textContent));
  return sentences[reason].replace(/\{(\w+)\}/g, (_, name) => String(parameters[name]));
}
