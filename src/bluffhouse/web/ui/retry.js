// The page's one retry loop, for requests, sockets and its own files: exponential backoff with jitter.
// The server also sets this file into the HTML, before `boot.js`. Keep it to what browsers of 2016 understand.

const FIRST_WAIT_MS = 250;

/**
 * Repeat an attempt until it succeeds, and give its result. Once the signal is aborted, the promise never settles.
 * @template T
 * @param {(resetBackoff: () => void) => Promise<T>} attempt
 * @param {(error: Json, backoffMs: number) => number} onfailure gives the milliseconds to wait, or throws to give up
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function keepTrying(attempt, onfailure, signal) {
  let failures = 0;
  const isAborted = () => (signal ? signal.aborted : false);
  const resetBackoff = () => {
    failures = 0;
  };
  return new Promise((resolve, reject) => {
    const tryLater = (/** @type {unknown} */ error) => {
      if (isAborted()) return;
      const backoffMs = FIRST_WAIT_MS * 2 ** failures * (1 + Math.random());
      failures += 1;
      setTimeout(tryNow, onfailure(error, backoffMs));
    };
    const tryNow = () => {
      if (isAborted()) return;
      attempt(resetBackoff)
        .then((result) => isAborted() || resolve(result), tryLater)
        .catch(reject);
    };
    tryNow();
  });
}
