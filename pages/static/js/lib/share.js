import { html } from "./dom.js";

/** Errors that mean the share sheet was shown, so no fallback is needed. */
const CANCELLED_OR_OPEN = ["AbortError", "InvalidStateError"];

/**
 * The phone's share sheet, or a copy if there is none or it is refused.
 * @param {string} text
 * @param {HTMLElement} control the button that was pressed
 */
export async function share(text, control) {
  if (!("share" in navigator && matchMedia("(pointer: coarse)").matches)) return copy(text, control);
  await navigator.share({ text }).catch(async (error) => {
    if (!CANCELLED_OR_OPEN.includes(error.name)) await copy(text, control);
  });
}

/**
 * To the clipboard, else into a box to copy from, as on plain HTTP.
 * @param {string} text
 * @param {HTMLElement} control the button that was pressed
 */
export async function copy(text, control) {
  try {
    await navigator.clipboard.writeText(text);
    const label = (control.dataset.label ??= control.textContent);
    control.setAttribute("aria-live", "polite");
    control.textContent = "Copied";
    setTimeout(() => (control.textContent = label), 2000);
  } catch {
    document.querySelector(".copy-by-hand")?.remove();
    const box = html("textarea", { class: "copy-by-hand", rows: 3, readonly: "", "aria-label": "Text to copy" }, text);
    control.parentElement?.after(box);
    box.select();
  }
}
