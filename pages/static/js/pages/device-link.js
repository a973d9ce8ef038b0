// On both devices, while one signs the other in.
import { timeoutSignal } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { poll } from "../lib/poll.js";

const POLL_MS = 700;
const RESET_CONTENT = 205;
const stage = document.querySelector("[data-stage]")?.getAttribute("data-stage");
const codeBox = document.querySelector("input[name=code]");
let isLeaving = false;

/** The QR code has it after the #, which browsers send to no server. */
function takeScannedCode() {
  if (!(codeBox instanceof HTMLInputElement && location.hash)) return;
  codeBox.value = location.hash.slice(1).replace(/^\w{4}(?=\w)/, "$&-");
  history.replaceState(null, "", location.pathname + location.search);
  byId("where-from").hidden = true;
  byId("ask").focus();
}

async function followStage() {
  if (isLeaving) return;
  const reply = await fetch(`?stage=${stage}`, { signal: timeoutSignal() }).catch(() => null);
  // Not a reload, which would send a refused form again.
  if (!isLeaving && (reply?.status === RESET_CONTENT || reply?.redirected)) {
    isLeaving = true;
    location.replace(location.pathname + location.search);
  }
}

takeScannedCode();
addEventListener("hashchange", takeScannedCode);
// A form's own answer shows the next stage. Loading the page meanwhile would lose its cookie.
addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving = false));
if (stage) poll(followStage, POLL_MS);

const unasked = document.querySelector("[data-sends-itself] button");
if (unasked instanceof HTMLButtonElement) unasked.click();
