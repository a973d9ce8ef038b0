/**
 * An address to send to others. The one in this browser's bar may work on no other device.
 * @param {string} [path] by default, this page's
 */
export function linkTo(path = location.pathname + location.search + location.hash) {
  return document.querySelector("meta[name=site-for-links]")?.getAttribute("content") + path;
}
