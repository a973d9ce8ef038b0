// Lets a game in play be reloaded with no connection.

/** @type {{version: string, files: string[]}} */
const RELEASE = { version: "", files: [] }; // The server fills this in.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `faceup-${RELEASE.version}`;
const OFFLINE_PAGE = "/offline";
const NETWORK_TIMEOUT_MS = 4000;

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([...RELEASE.files, OFFLINE_PAGE])));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (pathname.startsWith("/static/")) event.respondWith(staticFile(request));
});

async function activate() {
  const outdated = (await caches.keys()).filter((name) => !name.startsWith(CACHE));
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function staticFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * From the network, or from the cache if that fails or is slow.
 * Only tables are kept, by play/store.js, for as long as their player is signed in.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const fresh = fetch(request);
  const cached = await caches.match(request, { ignoreVary: true });
  if (!cached) return fresh.catch(async () => (await caches.match(OFFLINE_PAGE)) ?? Response.error());
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? cached : response)).catch(() => cached),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached)),
  ]);
}
