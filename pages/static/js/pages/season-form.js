// Fills a season's form from its presets, and shows what the server says will happen.
import { timeoutSignal } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { byId, html } from "../lib/dom.js";
import { control, fill, form, onWallClock } from "../tournament/terms.js";

const LEAST_NOTICE_MS = 300_000;
const SHARE_COUNTED = 0.75;
const WEEKEND = [0, 6];
/** The controls that the plan follows from. Names stay out of addresses, and so out of logs. */
const TERMS = ["when", "starts_at", "games", "every", "duration_s", "rounds", "counted", "deals", "time_zone"];

/** @type {Record<string, {hour: number, fields: Record<string, string | number>}>} */
const presets = JSON.parse(byId("presets").textContent);
/** What the organiser has typed, which no suggestion then replaces. */
const typed = new Set("sent" in form.dataset ? ["name", "starts_at", "counted"] : []);
let latest = 0;

/** @param {number} hour */
function nextStart(hour) {
  const start = new Date(serverNow());
  start.setHours(hour, 0, 0, 0);
  const isDayOff = () => control("every").value === "weekday" && WEEKEND.includes(start.getDay());
  while (start.getTime() < serverNow() + LEAST_NOTICE_MS || isDayOff()) start.setDate(start.getDate() + 1);
  return onWallClock(start.getTime());
}

function applyPreset() {
  const { hour, fields } = presets[control("preset").value];
  fill({ duration_s: "", ...fields, ...(typed.has("name") && { name: control("name").value }) });
  if (!typed.has("starts_at")) fill({ starts_at: nextStart(hour) });
  typed.delete("counted");
}

/** A zone that the server does not know leaves UTC, as the plan then says. */
function takeOwnZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (form.querySelector(`[name=time_zone] [value="${timeZone}"]`)) fill({ time_zone: timeZone });
}

async function showPlan() {
  const request = ++latest;
  const data = new FormData(form);
  const query = new URLSearchParams(TERMS.flatMap((name) => data.getAll(name).map((value) => [name, String(value)])));
  const text = await fetch(`/seasons/plan?${query}`, { signal: timeoutSignal() })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (request !== latest) return;
  const parts = text
    ? new DOMParser().parseFromString(text, "text/html").body.children
    : [html("p", {}, "The dates cannot be shown, as the server did not answer.")];
  byId("plan").replaceChildren(...parts);
}

function update() {
  control("starts_at").hidden = control("when").value === "now";
  byId("new-club").hidden = Boolean(control("club").value);
  showPlan();
}

form.addEventListener("input", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  typed.add(name);
  if (name === "preset") applyPreset();
  if (name === "rounds" && !typed.has("counted")) fill({ counted: Math.ceil(Number(value) * SHARE_COUNTED) });
  if ([...TERMS, "preset", "club"].includes(name)) update();
});
// By now the browser has put back what was typed before a reload, or a press of Back.
addEventListener("pageshow", () => {
  if (!("sent" in form.dataset || control("starts_at").value)) {
    takeOwnZone();
    applyPreset();
  }
  update();
  const problem = form.querySelector(".error");
  problem?.closest("details")?.setAttribute("open", "");
  problem?.scrollIntoView({ block: "center" });
});
