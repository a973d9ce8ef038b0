/**
 * An address to send to others. The one in this browser's bar may not work on other devices.
 * @param {string} [path] by default, this page's
 */
export function linkTo(path = location.pathname + location.search + location.hash) {
  return document.querySelector("meta[name=site-for-links]")?.getAttribute("content") + path;
}
