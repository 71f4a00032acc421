/** HTTP requests to the service, with timeouts and retries. Every failure becomes an `ApiError`. */

/** The `status` of an `ApiError` for a request that received no complete response. */
const NO_RESPONSE = 0;
/** The `status` for a POST request that timed out. Repeating it automatically could overload the service. */
const TIMED_OUT = 408;
const RETRYABLE_STATUSES = [NO_RESPONSE, 429, 502, 503, 504];
const SLOW_RESPONSE_MS = 5000;
const DEFAULT_TIMEOUT_SECONDS = 30;
const POST_TIMEOUT_SECONDS = 180;
const FIRST_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 8000;

/** A message for each request that is slow or is being retried. @type {Map<symbol, string>} */
const delayMessages = new Map();
/** Dispatches "change" when the result of `getDelayMessage` may have changed. */
export const connectionEvents = new EventTarget();

export class ApiError extends Error {
  /** @param {string} message @param {number} status The HTTP status code, `NO_RESPONSE` or `TIMED_OUT`. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {number[]} statuses @returns {error is ApiError} */
export const hasStatus = (error, ...statuses) => error instanceof ApiError && statuses.includes(error.status);

/** Whether the same request may succeed if the user repeats it. @param {unknown} error */
export const isTransient = (error) => hasStatus(error, TIMED_OUT, 500);

/** Why some request has not completed yet, or undefined if none is delayed. */
export const getDelayMessage = () => delayMessages.values().next().value;

/**
 * Send a request once and return the response body. Throws `ApiError` unless the status is 2xx.
 * @param {string} path
 * @param {"json" | "blob" | "text"} bodyType The `Response` method that reads the body.
 * @param {RequestInit} [options]
 */
export async function sendRequest(path, bodyType, options = {}) {
  const requestId = Symbol(path);
  const isPost = options.method === "POST";
  const timeoutSeconds = isPost ? POST_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS;
  const timeout = new AbortController();
  const timers = [
    setTimeout(() => setDelayMessage(requestId, "waiting for the service…"), SLOW_RESPONSE_MS),
    setTimeout(() => timeout.abort(), 1000 * timeoutSeconds),
  ];
  const signal = AbortSignal.any([timeout.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    // During back and forward navigation, browsers reuse cached responses without revalidating them.
    const response = await fetch(path, { ...options, signal, cache: "no-store" });
    if (response.ok) return await response[bodyType]();
    const body = await response.json().catch(() => ({}));
    throw new ApiError(body.error ?? `the service returned HTTP status ${response.status}`, response.status);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof ApiError) throw error;
    if (!timeout.signal.aborted) throw new ApiError("the service is not responding", NO_RESPONSE);
    throw new ApiError(`the service did not respond within ${timeoutSeconds} s`, isPost ? TIMED_OUT : NO_RESPONSE);
  } finally {
    timers.forEach(clearTimeout);
    setDelayMessage(requestId, undefined);
  }
}

/**
 * Call `send` until it succeeds, fails for a reason other than an outage, or `signal` is aborted.
 * @template Result @param {() => Promise<Result>} send @param {AbortSignal | null} [signal] @returns {Promise<Result>}
 */
export async function retryDuringOutage(send, signal) {
  const requestId = Symbol("retry");
  try {
    for (let delayMs = FIRST_RETRY_DELAY_MS; ; delayMs = Math.min(2 * delayMs, MAX_RETRY_DELAY_MS)) {
      try {
        return await send();
      } catch (error) {
        if (!hasStatus(error, ...RETRYABLE_STATUSES)) throw error;
        setDelayMessage(requestId, `${error.message}. Trying again…`);
      }
      await new Promise((resolve) => {
        setTimeout(resolve, delayMs);
        signal?.addEventListener("abort", resolve);
      });
      signal?.throwIfAborted();
    }
  } finally {
    setDelayMessage(requestId, undefined);
  }
}

/** @param {symbol} requestId @param {string | undefined} message */
function setDelayMessage(requestId, message) {
  if (message) delayMessages.set(requestId, message);
  else if (!delayMessages.delete(requestId)) return;
  connectionEvents.dispatchEvent(new Event("change"));
}
