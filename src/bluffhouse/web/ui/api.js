// Requests to the server. Addresses are relative, so that the page works under any path.

export class Refused extends Error {
  /** @param {Message} reason @param {number} status */
  constructor(reason, status = 400) {
    super(reason.code);
    this.reason = reason;
    this.status = status;
  }
}

const SILENCE = 15000; // The server speaks more often than this, however long its work takes.
const PASSING = [408, 429, 503];

/** Why each request that is being tried again has failed. @type {Map<object, Message>} */
export const troubles = new Map();
let screen = new AbortController();

/** Nothing is tried again for a screen that has been left, and its streams end. */
export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
  troubles.clear();
}

/** @typedef {{ body?: Params | Blob, token?: string, onevent?: (event: Json) => unknown }} Options */

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // `randomUUID` needs HTTPS.

/** One attempt, for work in the background, which outlasts screens. @param {string} method @param {string} path @param {Params} [body] */
export const requestOnce = (method, path, body) =>
  attempt({ method, path, body, key: newKey(), signal: screen.signal });

/**
 * A request that fails for a passing reason says so, and is repeated until it gets through. Every route is safe to
 * repeat, some by the key that goes with it.
 * @param {string} method @param {string} path @param {Options} [options] `onevent` hears a stream, up to its summary
 * @returns {Promise<Json>}
 */
export async function api(method, path, options = {}) {
  const { signal } = screen;
  const request = { ...options, method, path, key: newKey(), signal };
  try {
    for (let wait = 500; !signal.aborted; wait = Math.min(2 * wait, 3000)) {
      try {
        return await attempt(request);
      } catch (error) {
        const isRefused = error instanceof Refused;
        if (isRefused && !PASSING.includes(error.status)) throw error;
        if (signal.aborted) break;
        troubles.set(request, isRefused ? error.reason : { code: "line.retrying", params: {} });
        dispatchEvent(new Event("trouble"));
        await new Promise((resolve) => setTimeout(resolve, (isRefused && 1000 * error.reason.params.seconds) || wait));
      }
    }
    return new Promise(() => {});
  } finally {
    if (troubles.delete(request)) dispatchEvent(new Event("trouble"));
  }
}

/** @param {Options & { method: string, path: string, key: string, signal: AbortSignal }} request */
async function attempt(request) {
  const { method, path, body, token, key, onevent, signal } = request;
  const line = new AbortController();
  const hangUp = () => line.abort();
  let timer = setTimeout(hangUp, SILENCE);
  if (onevent) signal.addEventListener("abort", hangUp);
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers: {
        "Content-Type": body instanceof Blob ? "application/toml" : "application/json",
        "Idempotency-Key": key,
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: line.signal,
      referrerPolicy: "same-origin", // Under the page's own policy, some browsers would hide the origin.
    });
    const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE);
      const events = onevent && response.ok ? (text + chunk.value).split("\n\n") : [text + chunk.value];
      text = events.pop() ?? "";
      for (const event of events.map((each) => accepted(JSON.parse(each.replace(/^data: /, ""))))) {
        if (troubles.delete(request)) dispatchEvent(new Event("trouble"));
        onevent?.(event);
        if (event.type === "summary") return event;
      }
    }
    if (response.ok) return accepted(JSON.parse(text));
    const isFromProxy = !text.startsWith("{") && response.status < 500;
    throw new Refused(
      isFromProxy ? { code: "denied.http", params: { cause: response.status } } : JSON.parse(text),
      response.status,
    );
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", hangUp);
  }
}

/** An answer that has begun can still end in a refusal. @param {Json} answer */
function accepted(answer) {
  if (answer.type === "error") throw new Refused(answer, answer.status);
  return answer;
}

/** Send a file that the user chose, and name it in any refusal. @param {string} path @param {File} file */
export async function upload(path, file) {
  try {
    if (file.size > 1e6) throw new Refused({ code: "file.too-big", params: {} });
    // Read first: a file that cannot be read would look like a failure of the network.
    const bytes = await file.arrayBuffer().catch(({ name }) => {
      throw new Refused({ code: "file.system", params: { cause: name } });
    });
    return await api("POST", path, { body: new Blob([bytes]) });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    throw new Refused({ code: "file.in", params: { file: file.name, cause: error.reason } });
  }
}
