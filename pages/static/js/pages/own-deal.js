import { create, onApiError } from "../lib/api.js";
import { byId, showText } from "../lib/dom.js";
import { pagePlayer } from "../lib/player.js";
import { recall, remember } from "../lib/storage.js";

const form = byId("own-deal");
const box = /** @type {HTMLTextAreaElement} */ (byId("layout"));
const picker = /** @type {HTMLInputElement} */ (byId("file"));
const maxBytes = Number(form.dataset.maxBytes);
const TOO_LARGE = `A layout takes at most ${maxBytes / 1024} KiB, and this is larger.`;

/** @param {string | null} problem */
const complain = (problem) => showText(byId("problem"), problem && problem[0].toUpperCase() + problem.slice(1));

/** @param {number} line counting from 1 */
function selectLine(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((total, text) => total + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

// Each game has its own page, so the text waits in the tab until it has been played.
const keepDraft = () => remember("layout", { text: box.value, player: pagePlayer }, "sessionStorage");
const draft = recall("layout", "sessionStorage");
if (draft && !box.value && ["", pagePlayer].includes(draft.player)) box.value = draft.text;
if (box.value) keepDraft();
box.addEventListener("input", keepDraft);

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  if (file.size > maxBytes) return complain(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    box.value = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    keepDraft();
    complain(null);
  } catch {
    complain("The file is not text in UTF-8 or UTF-16: save it as UTF-8.");
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (new Blob([box.value]).size > maxBytes) return complain(TOO_LARGE);
  create("/attempts", { game: form.dataset.game, layout: box.value }).then(
    (attempt) => {
      remember("layout", null, "sessionStorage");
      location.assign(`/attempts/${attempt.id}`);
    },
    onApiError((error) => {
      complain(error.message);
      if (error.line) selectLine(error.line);
    }),
  );
});
