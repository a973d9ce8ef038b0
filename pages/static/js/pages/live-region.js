// Keeps the page's [data-live] parts fresh, and follows their links, without a reload.
// One part's value, if any has one, is the number of seconds between refreshes.
import { timeoutSignal } from "../lib/api.js";
import { poll } from "../lib/poll.js";

const USUAL_REFRESH_S = 2;
const regions = [...document.querySelectorAll("[data-live]")];
/** Each region's HTML as last served, so that opening a <details> does not count as a change. */
const served = regions.map((region) => region.innerHTML);
let latest = 0;
let isLoading = false;
let retryAt = 0;

/** @param {boolean} isNavigation */
async function load(isNavigation) {
  const requestNumber = ++latest;
  isLoading = true;
  try {
    const response = await fetch(location.href, { signal: timeoutSignal() });
    retryAt = performance.now() + 1000 * Number(response.headers.get("Retry-After"));
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (requestNumber !== latest) return;
    // The viewer has gained or lost access.
    if (response.redirected && response.ok) return location.replace(response.url);
    if (response.status === 404) return location.reload();
    const fresh = [...page.querySelectorAll("[data-live]")];
    if (!fresh.length) throw new Error("The reply was another page");
    // The viewer's role has changed, and with it the parts that they are shown.
    if (fresh.length !== regions.length) return location.reload();
    fresh.forEach(swapIn);
    document.title = page.title;
  } catch {
    if (isNavigation) location.reload();
  } finally {
    isLoading = false;
  }
}

/** @param {Element | null} control */
const labelOf = (control) => control?.id || (control?.getAttribute("aria-label") ?? control?.textContent);

/**
 * @param {Element} fresh
 * @param {number} index
 */
function swapIn(fresh, index) {
  const region = regions[index];
  // A refresh would shut the list of games under the reader's finger.
  if (fresh.innerHTML === served[index] || region.querySelector(".game-picker[open]")) return;
  served[index] = fresh.innerHTML;
  const focused = region.contains(document.activeElement) ? labelOf(document.activeElement) : undefined;
  const scrolled = [...region.querySelectorAll("*")].filter((each) => each.scrollLeft || each.scrollTop);
  replaceContents(region, fresh, scrolled);
  const controls = /** @type {NodeListOf<HTMLElement>} */ (region.querySelectorAll("a, button, summary"));
  [...controls].find((control) => labelOf(control) === focused)?.focus({ preventScroll: true });
}

/**
 * What has been scrolled stays in the page, so it keeps its place, even under a moving finger.
 * @param {Element} old
 * @param {Element} fresh
 * @param {Element[]} scrolled
 */
function replaceContents(old, fresh, scrolled) {
  const place = [...old.children].findIndex((child) => scrolled.some((each) => child.contains(each)));
  const [kept, replacement] = [old.children[place], fresh.children[place]];
  if (!(kept && replacement && kept.cloneNode().isEqualNode(replacement.cloneNode()))) {
    return old.replaceChildren(...fresh.childNodes);
  }
  const nodes = [...fresh.childNodes];
  for (const node of [...old.childNodes]) if (node !== kept) node.remove();
  kept.before(...nodes.slice(0, nodes.indexOf(replacement)));
  kept.after(...nodes.slice(nodes.indexOf(replacement) + 1));
  replaceContents(kept, replacement, scrolled);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const region = link?.closest("[data-live]");
  if (!link || !region || link.hasAttribute("data-leaves") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  if (link.closest(".pager")) region.scrollIntoView();
  load(true);
});
addEventListener("popstate", () => load(true));

const refreshS = regions.map((region) => Number(region.getAttribute("data-live"))).find(Boolean);
poll(() => isLoading || performance.now() < retryAt || load(false), 1000 * (refreshS ?? USUAL_REFRESH_S));
