import { alone } from "./alone.js";
import { pause } from "./dom.js";
import { notePlayer } from "./player.js";
import { recall, remember } from "./storage.js";

const TIMEOUT_MS = 10_000;
const SOLVER_PATIENCE_MS = 45_000;
const RETRY_WAITS_MS = [250, 750, 1500, 3000];
/** For this long, asking for the same thing again is impatience, and not a wish for two. */
const SAME_WISH_MS = 60_000;
const PASSING = ["offline", "unavailable", "rate_limited", "server_error"];

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} message
 * @property {number} [retry_after]
 * @property {boolean} [awaits_deal]
 * @property {boolean} [busy]
 * @property {number} [line]
 * @property {string} [field]
 * @property {string} [suggestion]
 * @property {string} [race]
 */

export class ApiError extends Error {
  /** @param {Problem} error */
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

  /** Whether the same request may work later. */
  get isPassing() {
    return PASSING.includes(this.code);
  }
}

/** @type {Map<string, ApiError>} by path. However often a page polls, it leaves a busy site alone as it asked. */
const busyWith = new Map();

/** A signal that gives a request up once it has taken too long. */
export function timeLimit() {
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
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, headers) {
  const standing = method === "GET" && busyWith.get(path);
  if (standing) throw standing;
  let reply;
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...headers },
      body: body && JSON.stringify(body),
      signal: timeLimit(),
      // So that leaving or resigning arrives even as the page closes.
      keepalive: method === "POST" && !body,
    });
    reply = response.status === 204 ? null : await response.json();
    if (response.ok) return reply;
  } catch {
    // No reply, or a proxy's own error page: either way, the server was not heard.
  }
  const unheard = { code: "offline", message: "The server cannot be reached. Check your connection." };
  const error = new ApiError(reply?.error?.code ? reply.error : unheard);
  if (error.code === "not_authenticated") notePlayer("");
  if (error.isBusy && method === "GET") {
    busyWith.set(path, error);
    setTimeout(() => busyWith.delete(path), error.retryAfterMs);
  }
  throw error;
}

/**
 * The player at this browser, who becomes a guest if need be. Tabs take turns, or each would make its own.
 * @returns {Promise<{id: string, name: string, bot: boolean}>}
 */
export async function ensurePlayer() {
  const player = await alone(() => api("POST", "/guests"));
  notePlayer(player.id);
  return player;
}

/** @type {Map<string, Promise<any>>} what this view of the page has asked for */
const wishes = new Map();
addEventListener("pagehide", () => wishes.clear());

/**
 * A POST that makes one thing, as a guest if need be, however often it is clicked or its reply is lost.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [purpose] tells apart two things that one page makes with the same request
 * @returns {Promise<any>}
 */
export function create(path, body, purpose = "") {
  const wish = JSON.stringify([path, body, purpose]);
  const known = wishes.get(wish);
  if (known) return known;
  const reply = postOnce(wish, path, body);
  const forget = () => wishes.get(wish) === reply && wishes.delete(wish);
  wishes.set(wish, reply);
  reply.then(() => setTimeout(forget, SAME_WISH_MS), forget);
  return reply;
}

/**
 * The key outlives a reload until it is answered, since the thing may have been made already.
 * @param {string} wish
 * @param {string} path
 * @param {object} [body]
 */
async function postOnce(wish, path, body) {
  const earlier = recall("unanswered", "sessionStorage");
  const key = earlier?.wish === wish && Date.now() - earlier.at < SAME_WISH_MS ? earlier.key : randomKey();
  await untilHeard(ensurePlayer);
  const reply = await untilHeard(() => {
    remember("unanswered", { wish, key, at: Date.now() }, "sessionStorage");
    return api("POST", path, body, { "Idempotency-Key": key });
  });
  remember("unanswered", null, "sessionStorage");
  return reply;
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {() => Promise<any>} ask one that is safe to repeat */
export async function untilHeard(ask) {
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "offline")) throw error;
    }
    await pause(wait);
  }
  return ask();
}

/**
 * Asks again for as long as the reply is "pending".
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {() => boolean} [isWanted] once it is false, the answer is null
 */
export async function askSolver(method, path, isWanted = () => true) {
  for (const since = Date.now(); Date.now() - since < SOLVER_PATIENCE_MS;) {
    const reply = await api(method, path);
    if (!isWanted()) return null;
    if (reply.status !== "pending") return reply;
    await pause(reply.retry_after * 1000);
    if (!isWanted()) return null;
  }
  throw new ApiError({ code: "unavailable", message: "The solver is busy. Try again in a minute." });
}

/**
 * Lets a request's failure through to `report`, and a bug through to the console.
 * @param {(error: ApiError) => void} report
 * @returns {(error: unknown) => void}
 */
export const onApiError = (report) => (error) => {
  if (!(error instanceof ApiError)) throw error;
  report(error);
};
