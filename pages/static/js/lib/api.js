import { setCurrentPlayer } from "./current-player.js";
import { sleep } from "./dom.js";
import { readStored, writeStored } from "./storage.js";
import { withTabLock } from "./tab-lock.js";

const TIMEOUT_MS = 10_000;
const SOLVER_TIMEOUT_MS = 45_000;
const RETRY_WAITS_MS = [250, 750, 1500, 3000];
/** The same POST within this time is taken for a double click. */
const DUPLICATE_WINDOW_MS = 60_000;

/** @import { KnownPath, Method, Pending, Problem, ReplyTo } from "api-types" */

/** @typedef {Problem["code"] | "offline"} ErrorCode */

export class ApiError extends Error {
  /** @param {Omit<Problem, "code"> & {code: ErrorCode}} error */
  constructor({ code, message, retry_after, awaits_deal, busy, line, field, suggestion, race }) {
    super(message);
    this.code = code;
    this.line = line;
    this.field = field;
    this.suggestion = suggestion;
    this.race = race;
    this.awaitsDeal = Boolean(awaits_deal);
    this.isBusy = Boolean(busy);
    this.retryAfterMs = (retry_after ?? 0) * 1000;
  }

  /** @param {ErrorCode[]} codes */
  is(...codes) {
    return codes.includes(this.code);
  }

  /** Whether the same request may work later. */
  get isTemporary() {
    return this.is("offline", "unavailable", "rate_limited", "server_error");
  }
}

/** @type {Map<string, ApiError>} by path, until their Retry-After has passed. No GET is sent meanwhile. */
const busyErrors = new Map();

/** A signal that gives a request up once it has taken too long. */
export function timeoutSignal() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  return controller.signal;
}

function csrfToken() {
  const start = `${document.body.dataset.csrfCookie}=`;
  return (
    document.cookie
      .split("; ")
      .find((cookie) => cookie.startsWith(start))
      ?.slice(start.length) ?? ""
  );
}

/**
 * @template {Method} M
 * @template {string} Path
 * @param {M} method
 * @param {KnownPath<M, Path>} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<ReplyTo<M, Path>>}
 */
export async function api(method, path, body, headers) {
  const busyError = method === "GET" && busyErrors.get(path);
  if (busyError) throw busyError;
  let reply;
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...headers },
      body: body && JSON.stringify(body),
      signal: timeoutSignal(),
      // So that leaving or resigning arrives even as the page closes.
      keepalive: method === "POST" && !body,
    });
    reply = response.status === 204 ? null : await response.json();
    if (response.ok) return reply;
  } catch {
    // No reply, or a proxy's own error page: both count as offline.
  }
  const offline = { code: "offline", message: "The server cannot be reached. Check your connection." };
  const error = new ApiError(reply?.error?.code ? reply.error : offline);
  if (error.code === "not_authenticated") setCurrentPlayer("");
  if (error.isBusy && method === "GET") {
    busyErrors.set(path, error);
    setTimeout(() => busyErrors.delete(path), error.retryAfterMs);
  }
  throw error;
}

/** The player at this browser, who becomes a guest if need be. The lock keeps two tabs from making two guests. */
export async function ensurePlayer() {
  const player = await withTabLock(() => api("POST", "/guests"));
  setCurrentPlayer(player.id);
  return player;
}

/** @type {Map<string, Promise<any>>} by request */
const recentPosts = new Map();
addEventListener("pagehide", () => recentPosts.clear());

/**
 * A POST that makes one thing, as a guest if need be, however often it is clicked or its reply is lost.
 * @template {string} Path
 * @param {KnownPath<"POST", Path>} path
 * @param {object} [body]
 * @param {string} [purpose] tells apart two things that one page makes with the same request
 * @returns {Promise<ReplyTo<"POST", Path>>}
 */
export function create(path, body, purpose = "") {
  const request = JSON.stringify([path, body, purpose]);
  const known = recentPosts.get(request);
  if (known) return known;
  const reply = postOnce(request, (key) => api("POST", path, body, { "Idempotency-Key": key }));
  const forget = () => recentPosts.get(request) === reply && recentPosts.delete(request);
  recentPosts.set(request, reply);
  reply.then(() => setTimeout(forget, DUPLICATE_WINDOW_MS), forget);
  return reply;
}

/**
 * The idempotency key outlives a reload until it is answered, since the thing may have been made already.
 * @template T
 * @param {string} request
 * @param {(key: string) => Promise<T>} post
 */
async function postOnce(request, post) {
  const earlier = readStored("unanswered", "sessionStorage");
  // Version 0.2.0 stored the request as `wish`.
  const isRepeat = (earlier?.request ?? earlier?.wish) === request && Date.now() - earlier.at < DUPLICATE_WINDOW_MS;
  const key = isRepeat ? earlier.key : randomKey();
  await retryIfOffline(ensurePlayer);
  const reply = await retryIfOffline(() => {
    writeStored("unanswered", { request, key, at: Date.now() }, "sessionStorage");
    return post(key);
  });
  writeStored("unanswered", null, "sessionStorage");
  return reply;
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @template T
 * @param {() => Promise<T>} send safe to repeat
 */
export async function retryIfOffline(send) {
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "offline")) throw error;
    }
    await sleep(wait);
  }
  return send();
}

/**
 * Asks again for as long as the reply is "pending".
 * @template {object} T
 * @param {() => Promise<T | Pending>} ask
 * @param {() => boolean} [isWanted] once it is false, the answer is null
 * @returns {Promise<T | null>}
 */
export async function askSolver(ask, isWanted = () => true) {
  for (const since = Date.now(); Date.now() - since < SOLVER_TIMEOUT_MS;) {
    const reply = await ask();
    if (!isWanted()) return null;
    if (!("retry_after" in reply)) return reply;
    await sleep(reply.retry_after * 1000);
    if (!isWanted()) return null;
  }
  throw new ApiError({ code: "unavailable", message: "The solver is busy. Try again in a minute." });
}

/**
 * A `catch` handler that passes a failed request to `handle`, and rethrows a bug.
 * @template T
 * @param {(error: ApiError) => T} handle
 * @returns {(error: unknown) => T}
 */
export const onApiError = (handle) => (error) => {
  if (!(error instanceof ApiError)) throw error;
  return handle(error);
};

export const ignoreApiError = onApiError(() => undefined);
