import { pause } from "./dom.js";

const TIMEOUT_MS = 10_000;
const SOLVER_PATIENCE_MS = 45_000;
const PASSING = ["offline", "unavailable", "rate_limited", "server_error"];

export class ApiError extends Error {
  /** @param {{code: string, message: string, retry_after?: number, line?: number}} error */
  constructor({ code, message, retry_after, line }) {
    super(message);
    this.code = code;
    this.line = line;
    this.retryAfterMs = (retry_after ?? 0) * 1000;
  }

  /** Whether the same request may work later. */
  get isPassing() {
    return PASSING.includes(this.code);
  }
}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const csrfToken = document.cookie.match(/(?:^|; )faceup_csrf=([^;]+)/)?.[1] ?? "";
  let reply;
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    reply = await response.json();
    if (response.ok) return reply;
  } catch {
    // No reply, or a proxy's own error page: either way, the server was not heard.
  }
  const unheard = { code: "offline", message: "The server cannot be reached. Check your connection." };
  throw new ApiError(reply?.error?.code ? reply.error : unheard);
}

/**
 * Asks again for as long as the reply is "pending".
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {() => boolean} [isWanted] once it is false, the answer is null
 */
export async function askSolver(method, path, isWanted = () => true) {
  for (const since = Date.now(); Date.now() - since < SOLVER_PATIENCE_MS; ) {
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
