// Makes a tournament, with its club if need be, or edits one.
import { ApiError, api, create, onApiError, untilHeard } from "../lib/api.js";
import { followServerClock } from "../lib/clock.js";
import { button, byId, html, showText } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { localMoment } from "../lib/local-time.js";
import { introduce, nameBox } from "../tournament/own-name.js";
import { applyPreset, control, fillFrom, form, readTerms, suggestedName } from "../tournament/terms.js";

/** @import { Tournament } from "../tournament/feed.js" */

/** @type {{tournament: Tournament | null}} */
const { tournament: edited } = JSON.parse(byId("config").textContent);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const [SHORTEST_S, LONGEST_S] = [60, 31 * 86_400];
/** @type {Record<string, string>} the controls whose names are not the API's */
const CONTROLS = { duration_s: "length" };
let suggested = "";
let isClubForced = false;

/** @param {string} name of a select */
const chosenText = (name) => control(name).querySelector(":checked")?.textContent ?? "";

/** None is checked in the edit of one whose game is no longer offered. */
const gameName = () => form.querySelector("[name=game]:checked + *")?.textContent ?? form.dataset.gameName;

/** @param {string | null} [changed] the control's name */
function follow(changed) {
  if (changed === "preset") applyPreset();
  const { starts_at: start, deals, repeat } = readTerms();
  control("starts_at").hidden = start === null;
  if (!edited) followAudience(Boolean(repeat), changed);
  if (!edited && changed !== "name" && control("name").value === suggested) control("name").value = suggested = suggestedName();
  const length = counted(Number(control("length").value), chosenText("unit").slice(0, -1));
  const from = start === undefined ? "" : `, from ${start ? localMoment(Date.parse(start)) : "now"}`;
  byId("in-short").textContent = `${counted(deals, "deal")} of ${gameName()} in ${length}${from}${repeat ? `, and then ${repeat}` : ""}.`;
}

/**
 * Only a club's tournament can repeat, so asking for that founds one.
 * @param {boolean} repeats
 * @param {string | null} [changed]
 */
function followAudience(repeats, changed) {
  const club = control("club");
  const [anyone, firstClub] = club.querySelectorAll("option");
  if (changed === "club") isClubForced = false;
  if (repeats && !club.value) [club.value, isClubForced] = [firstClub.value, true];
  if (!repeats && isClubForced) [club.value, isClubForced] = ["", false];
  anyone.disabled = repeats;
  byId("new-club").hidden = club.value !== "new";
  control("club_name").disabled = club.value !== "new";
  byId("plays").hidden = control("league").value !== "humans";
}

/**
 * @param {string} field
 * @param {string} message
 */
const problemWith = (field, message) => new ApiError({ code: "invalid_request", message, field });

/** Before anything is made, so that a slip founds no club. */
function check() {
  const { name, starts_at: start, duration_s: seconds, repeat } = readTerms();
  if (start === undefined) throw problemWith("starts_at", "Pick a day and a time for the start.");
  if (!edited && !control("club_name").disabled && !control("club_name").value.trim()) throw problemWith("club_name", "Give your club a name.");
  if (!name.trim()) throw problemWith("name", "Give the tournament a name.");
  if (!control("deals").validity.valid) throw problemWith("deals", `A tournament has from 1 to ${control("deals").max} deals.`);
  if (seconds < SHORTEST_S || seconds > LONGEST_S) throw problemWith("length", "A tournament lasts from 1 minute to 31 days.");
  if (repeat && seconds > (repeat === "daily" ? 1 : 7) * 86_400) throw problemWith("length", `One that repeats ${repeat} must end before the next begins.`);
}

/** Once made, it is one of the player's clubs, so a second try does not make another. */
async function foundClub() {
  const club = await create("/clubs", { name: control("club_name").value, approval: control("approval").checked }).catch((error) => {
    throw error instanceof ApiError && error.field ? problemWith("club_name", error.message) : error;
  });
  control("club").lastElementChild?.before(html("option", { value: club.id }, club.name));
  control("club").value = club.id;
  byId("audience").hidden = false;
  follow("club");
}

/**
 * A browser can have a time zone that the server does not know.
 * @param {(zone: string) => Promise<Tournament>} send
 */
const inOwnZone = (send) =>
  send(timeZone ?? "UTC").catch((error) => {
    if (error.field !== "time_zone") throw error;
    return send("UTC");
  });

async function make() {
  await introduce();
  if (control("club").value === "new") await foundClub();
  const terms = { ...readTerms(), club: control("club").value || null, league: control("league").value };
  const made = await inOwnZone((zone) => create("/tournaments", { ...terms, time_zone: zone }));
  // Should this fail, the lobby offers Enter.
  if (control("plays").checked && terms.league === "humans") await untilHeard(() => api("POST", `/tournaments/${made.id}/join`)).catch(onApiError(() => {}));
  return made;
}

/**
 * Only what was changed, so that an organiser abroad does not move a series to their own zone.
 * @param {Tournament} tournament
 */
function save({ id }) {
  const changes = Object.fromEntries(Object.entries(readTerms()).filter(([name, value]) => value !== untouched[name]));
  const isRetimed = "starts_at" in changes || (changes.repeat && !untouched.repeat);
  return inOwnZone((zone) => untilHeard(() => api("PATCH", `/tournaments/${id}`, { ...changes, ...(isRetimed && { time_zone: zone }) })));
}

/** @param {ApiError} error */
function showProblem({ field = "", message }) {
  const named = field === "own_name" ? nameBox : control(CONTROLS[field] ?? field);
  const culprit = named instanceof HTMLElement ? named : null;
  const problem = byId("problem");
  showText(problem, message.replace(`${field}: `, ""));
  culprit?.closest("details")?.setAttribute("open", "");
  (culprit?.closest("#terms > *") ?? byId("in-short")).after(problem);
  culprit?.setAttribute("aria-invalid", "true");
  (culprit ?? button("send")).focus();
  problem.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => follow(target instanceof Element ? target.getAttribute("name") : null));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (button("send").disabled) return;
  button("send").disabled = true;
  showText(byId("problem"), null);
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  try {
    check();
    // In place of the form, so that Back does not offer to make it again.
    location.replace(`/tournaments/${(await (edited ? save(edited) : make())).id}`);
  } catch (failure) {
    button("send").disabled = false;
    onApiError(showProblem)(failure);
  }
});

followServerClock();
if (edited) fillFrom(edited);
else applyPreset();
follow();
/** @type {Record<string, unknown>} */
const untouched = readTerms();
byId("zone").textContent = timeZone ? `(${timeZone.split("/").at(-1)?.replaceAll("_", " ")} time)` : "";
button("send").disabled = false;
