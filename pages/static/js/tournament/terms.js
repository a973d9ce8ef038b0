// A tournament's terms, as its form holds them.
import { serverNow } from "../lib/clock.js";
import { byId } from "../lib/dom.js";

/** @import { Tournament } from "api-types" */

const QUARTER_HOUR_MS = 900_000;
const LEAST_NOTICE_MS = 300_000;
const UNITS_S = [86_400, 3600, 60];
const DAY_S = UNITS_S[0];

export const form = /** @type {HTMLFormElement} */ (byId("terms"));

/** @param {string} name of a control, or of a group of radio buttons. An edit lacks some. */
export const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {Record<string, {deals: number, duration_s: number, when: string}>} */
const PRESETS = {
  evening: { deals: 3, duration_s: 1200, when: "later" },
  week: { deals: 7, duration_s: 7 * DAY_S, when: "now" },
};

/** @param {Record<string, string | number | null>} values by control */
export function fill(values) {
  for (const [name, value] of Object.entries(values)) if (control(name)) control(name).value = String(value ?? "");
}

/** @param {number} seconds */
function lengthOf(seconds) {
  const unit = UNITS_S.find((size) => seconds % size === 0) ?? 60;
  return { length: seconds / unit, unit };
}

/** @param {number} ms */
export const onWallClock = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export function applyPreset() {
  const { deals, duration_s: seconds, when } = PRESETS[control("preset").value];
  const soon = Math.ceil((serverNow() + LEAST_NOTICE_MS) / QUARTER_HOUR_MS) * QUARTER_HOUR_MS;
  fill({ deals, when, ...lengthOf(seconds), starts_at: control("starts_at").value || onWallClock(soon) });
}

/**
 * @param {Tournament} tournament
 * @param {string} localStart on the clocks of its own zone
 */
export function fillFrom({ name, deals, by, difficulty, duration_s: seconds }, localStart) {
  fill({ name, deals, by, difficulty, ...lengthOf(seconds), starts_at: localStart.slice(0, 16) });
}

/** As the API takes them. The start has no offset, and is undefined if it is not filled in. */
export function readTerms() {
  const start = control("starts_at").value;
  return {
    name: control("name").value,
    game: new FormData(form).get("game"),
    deals: Number(control("deals").value),
    duration_s: Math.round(Number(control("length").value) * Number(control("unit").value)),
    starts_at: control("when").value === "now" ? null : Number.isNaN(Date.parse(start)) ? undefined : start,
    by: control("by").value,
    difficulty: Number(control("difficulty").value) || null,
  };
}

/** Such as "Friday evening cup". */
export function suggestedName() {
  const { starts_at: start, duration_s: seconds } = readTerms();
  if (seconds >= 7 * DAY_S) return "The long game";
  const at = new Date(start ?? serverNow());
  const hour = at.getHours();
  const part = seconds >= DAY_S ? "" : hour < 5 ? "night" : hour < 12 ? "morning" : hour < 17 ? "afternoon" : "evening";
  const day = at.toLocaleDateString("en", { weekday: "long" });
  return [day, part, "cup"].filter(Boolean).join(" ");
}
