// Makes a tournament, with its club if need be, or edits one.
import { ApiError, api, create, onApiError, retryIfOffline } from "../lib/api.js";
import { followServerClock } from "../lib/clock.js";
import { button, byId, showText } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { localMoment } from "../lib/local-time.js";
import { nameBox, withOwnName } from "../account/own-name.js";
import { applyPreset, control, fillFrom, form, readTerms, suggestedName } from "../tournament/terms.js";

/** @import { Tournament } from "api-types" */

/** @type {{tournament: Tournament | null, localStart: string}} */
const { tournament: edited, localStart } = JSON.parse(byId("config").textContent);
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
/** The start is on this zone's clocks. A tournament keeps its own, whoever edits it. */
const timeZone = edited?.time_zone ?? ownZone;
const zoneName = `(${timeZone.split("/").at(-1)?.replaceAll("_", " ")} time)`;
const [SHORTEST_S, LONGEST_S] = [60, 31 * 86_400];
/** @type {Record<string, string>} the controls whose names are not the API's */
const CONTROLS = { duration_s: "length" };
let suggested = "";

/** @param {string} name of a select */
const chosenText = (name) => control(name).querySelector(":checked")?.textContent ?? "";

/** @param {string | null} [changed] the control's name */
function update(changed) {
  if (changed === "preset") applyPreset();
  const { starts_at: start, deals } = readTerms();
  control("starts_at").hidden = start === null;
  if (!edited) updateAudience();
  if (!edited && changed !== "name" && control("name").value === suggested)
    control("name").value = suggested = suggestedName();
  const length = counted(Number(control("length").value), chosenText("unit").slice(0, -1));
  const moment = start && `${localMoment(Date.parse(start))}${timeZone === ownZone ? "" : ` ${zoneName}`}`;
  const from = start === undefined ? "" : `, from ${moment ?? "now"}`;
  byId("in-short").textContent = `${counted(deals, "deal")} of ${chosenText("game")} in ${length}${from}.`;
}

function updateAudience() {
  const club = control("club");
  byId("new-club").hidden = club.value !== "new";
  control("new_club").disabled = club.value !== "new";
  byId("plays").hidden = control("league").value !== "humans";
}

/**
 * @param {string} field
 * @param {string} message
 */
const problemWith = (field, message) => new ApiError({ code: "invalid_request", message, field });

/** Catches mistakes for which the API's message would name its own fields. */
function check() {
  const { name, starts_at: start, duration_s: seconds } = readTerms();
  if (start === undefined) throw problemWith("starts_at", "Pick a day and a time for the start.");
  if (!edited && !control("new_club").disabled && !control("new_club").value.trim()) {
    throw problemWith("new_club", "Give your club a name.");
  }
  if (!name.trim()) throw problemWith("name", "Give the tournament a name.");
  if (!control("deals").validity.valid)
    throw problemWith("deals", `A tournament has from 1 to ${control("deals").max} deals.`);
  if (seconds < SHORTEST_S || seconds > LONGEST_S)
    throw problemWith("length", "A tournament lasts from 1 minute to 31 days.");
}

/** With its club, its creator's name and their entry, in one request: all of it is done, or none. */
function make() {
  const [terms, club, league] = [readTerms(), control("club").value, control("league").value];
  const audience =
    club === "new"
      ? { new_club: control("new_club").value, new_club_approval: control("approval").checked }
      : { club: club || null };
  const request = { ...terms, ...audience, league, join: control("plays").checked && league === "humans" };
  return withOwnName((naming) =>
    create("/tournaments", { ...request, ...naming, time_zone: timeZone }).catch((error) => {
      if (error.field !== "time_zone") throw error;
      // A browser can have a time zone that the server does not know.
      const start = terms.starts_at && new Date(terms.starts_at).toJSON();
      return create("/tournaments", { ...request, ...naming, starts_at: start, time_zone: "UTC" });
    }),
  );
}

/**
 * Only what was changed, so that another organiser's edit stands.
 * @param {Tournament} tournament
 */
function save({ id }) {
  const changes = Object.fromEntries(Object.entries(readTerms()).filter(([name, value]) => value !== untouched[name]));
  if ("starts_at" in changes) changes.time_zone = timeZone;
  return retryIfOffline(() => api("PATCH", `/tournaments/${id}`, changes));
}

/** @param {ApiError} error */
function showProblem({ field = "", message }) {
  const named = field === "player_name" ? nameBox : control(CONTROLS[field] ?? field);
  const invalidControl = named instanceof HTMLElement ? named : null;
  const problem = byId("problem");
  showText(problem, message.replace(`${field}: `, ""));
  invalidControl?.closest("details")?.setAttribute("open", "");
  (invalidControl?.closest("#terms > *") ?? byId("in-short")).after(problem);
  invalidControl?.setAttribute("aria-invalid", "true");
  (invalidControl ?? button("send")).focus();
  problem.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => update(target instanceof Element ? target.getAttribute("name") : null));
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
if (edited) fillFrom(edited, localStart);
else applyPreset();
update();
/** @type {Record<string, unknown>} */
const untouched = readTerms();
byId("zone").textContent = zoneName;
button("send").disabled = false;
