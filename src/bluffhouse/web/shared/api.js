// Requests to the server. Addresses are relative, so that the page works under any path.

export class Refused extends Error {
  /** @param {Message} reason @param {number} status 0 if the server was not reached */
  constructor(reason, status = 0) {
    super(reason.code);
    this.reason = reason;
    this.status = status;
  }
}

const TIMEOUT = 15000;

/**
 * @param {string} method
 * @param {string} path
 * @param {{ body?: Params | Blob, token?: string, key?: string, retries?: number }} [options]
 *   `retries` is only for what is safe to repeat.
 * @returns {Promise<Json>}
 */
export async function api(method, path, options = {}) {
  const { body, token, key, retries = method === "GET" ? 2 : 0 } = options;
  const isFile = body instanceof Blob;
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: {
        "Content-Type": isFile ? "application/toml" : "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { "Idempotency-Key": key }),
      },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout?.(TIMEOUT),
    });
    answer = await response.json();
  } catch {
    if (!retries) throw new Refused({ code: "line.unreachable", params: {} });
    await new Promise((resolve) => setTimeout(resolve, 700));
    return api(method, path, { ...options, retries: retries - 1 });
  }
  if (!response.ok) throw new Refused(answer, response.status);
  return answer;
}

/** Send a file that the user chose, and name it in any refusal. @param {string} path @param {File} file */
export async function upload(path, file) {
  try {
    if (file.size > 1e6) throw new Refused({ code: "file.too-big", params: {} });
    return await api("POST", path, { body: file });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    throw new Refused({ code: "file.in", params: { file: file.name, cause: error.reason } });
  }
}

/** `crypto.randomUUID` does not exist over plain HTTP. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
