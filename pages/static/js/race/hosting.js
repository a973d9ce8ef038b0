// A hosted lobby: the host's controls, and whom everyone else is waiting for.
import { button, byId, dialog, html, showText, svg } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { seatOf } from "./racers.js";

/** @import { Player, Race } from "api-types" */

const MAX_NAMED = 3;
const LONGEST_NAME = 18;
let drawnRemoved = "";

/** @param {Race} race */
export const isInCharge = ({ viewer, host, stand_in: standIn }) => viewer !== null && [host, standIn].includes(viewer);

/** @param {Player} player */
function inSentence({ name }) {
  const letters = [...name];
  return isolated(letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name);
}

/** @param {Race} race a hosted one that is waiting */
export function hostedNote(race) {
  const [host, standIn] = [seatOf(race, race.host), seatOf(race, race.stand_in)];
  const taken = `${race.racers.length} of ${race.seats} seats taken.`;
  if (!host) return taken;
  if (race.viewer === race.host) return `${taken} You are the host, and choose when to start.`;
  if (isInCharge(race)) return `${taken} ${inSentence(host.player)} is away, so you choose when to start.`;
  const waiting = `${taken} Waiting for ${inSentence((standIn ?? host).player)} to`;
  if (standIn || host.connected) return `${waiting} start.`;
  return `${waiting} come back.${race.racers.length > 2 ? " After 2 minutes, a stand-in can start." : ""}`;
}

/** @param {Race} race */
export function drawHosting(race) {
  const hasControls = race.status === "waiting" && isInCharge(race);
  const others = race.racers.filter(({ player }) => player.id !== race.viewer);
  const unready = others.filter(({ ready, connected }) => !ready || !connected).map(({ player }) => player);
  const mayStart = hasControls && !race.awaits_deal;
  showText(byId("start-race"), mayStart ? (unready.length ? "Start anyway" : "Start the race") : null);
  button("start-race").disabled = !others.length;
  showText(byId("start-note"), mayStart && others.length ? readinessNote(unready) : null);
  for (const [seat, { player }] of race.racers.entries()) {
    const isRemovable = hasControls && ![race.viewer, race.host].includes(player.id);
    drawRemoveButton(byId("seats").children[seat], isRemovable ? player : null);
  }
  drawRemoved(hasControls ? race.removed : []);
  if (!hasControls) dialog("confirm-removal").close();
}

/** @param {Player[]} unready */
function readinessNote(unready) {
  if (!unready.length) return "Everyone here is ready.";
  const names = unready.map(inSentence);
  if (names.length > MAX_NAMED) names.splice(MAX_NAMED - 1, Infinity, `${names.length - MAX_NAMED + 1} others`);
  if (names.length === 1) return `${names[0]} is not ready, but will be dealt in.`;
  return `${new Intl.ListFormat("en-GB").format(names)} are not ready, but will be dealt in.`;
}

/**
 * The button is kept from one drawing to the next, and so keeps the focus.
 * @param {Element} row
 * @param {Player | null} player
 */
function drawRemoveButton(row, player) {
  const drawn = row.querySelector(".remove");
  if (!player) return drawn?.remove();
  const cross = svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: "#icon-close" }));
  const control = drawn ?? row.appendChild(html("button", { class: "remove" }, cross));
  control.setAttribute("aria-label", `Remove ${player.name}`);
  control.setAttribute("data-player", player.id);
  control.setAttribute("data-name", player.name);
}

/** @param {Player[]} removed */
function drawRemoved(removed) {
  const list = byId("removed");
  list.hidden = !removed.length;
  if (drawnRemoved === JSON.stringify(removed)) return;
  drawnRemoved = JSON.stringify(removed);
  list.replaceChildren(
    ...removed.map(({ id, name }) => {
      const undo = html(
        "button",
        { class: "link", "data-player": id, "aria-label": `Let back in: ${name}` },
        "Let back in",
      );
      return html("li", {}, "Removed ", html("bdi", {}, name), undo);
    }),
  );
}

/**
 * @param {string} listId
 * @param {(player: string, name: string) => void} act
 */
function onPlayerChosen(listId, act) {
  byId(listId).addEventListener("click", ({ target }) => {
    const control = target instanceof Element && target.closest("button[data-player]");
    if (control) act(control.getAttribute("data-player") ?? "", control.getAttribute("data-name") ?? "");
  });
}

/** @param {(action: "start" | "remove" | "readmit", body?: object) => Promise<void>} post */
export function bindHosting(post) {
  // The button that was pressed has gone with its row.
  const refocus = () => byId("lobby-title").focus({ preventScroll: true });
  byId("start-race").addEventListener("click", () => post("start"));
  onPlayerChosen("removed", (player) => post("readmit", { player }).then(refocus));
  // Rows move as people come and go, so the host confirms by name.
  onPlayerChosen("seats", (player, name) => {
    byId("removal-name").textContent = name;
    byId("remove-now").onclick = () => post("remove", { player }).then(refocus);
    dialog("confirm-removal").showModal();
  });
}
