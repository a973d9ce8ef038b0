// Keeps the page's [data-live] part fresh, and follows its links, without a reload.
import { timeLimit } from "../lib/api.js";

const REFRESH_MS = 2000;
const region = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
let latest = 0;
let isLoading = false;

/** @param {boolean} isAskedFor */
async function load(isAskedFor) {
  const ticket = ++latest;
  isLoading = true;
  try {
    const response = await fetch(location.href, { signal: timeLimit() });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (!fresh) throw new Error("The reply was another page");
    if (ticket === latest && fresh.innerHTML !== region.innerHTML) swapIn(fresh, page.title);
  } catch {
    if (isAskedFor) location.reload();
  } finally {
    isLoading = false;
  }
}

/**
 * @param {Element} fresh
 * @param {string} title
 */
function swapIn(fresh, title) {
  const focused = region.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
  region.replaceChildren(...fresh.childNodes);
  document.title = title;
  [...region.querySelectorAll("a")].find((link) => link.textContent === focused)?.focus({ preventScroll: true });
}

region.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.hasAttribute("data-leaves") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  if (link.closest(".pager")) region.scrollIntoView();
  load(true);
});
addEventListener("popstate", () => load(true));
setInterval(() => document.hidden || isLoading || load(false), REFRESH_MS);
