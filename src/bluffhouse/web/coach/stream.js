// A review arrives round by round.

import { Refused } from "../shared/api.js";

/**
 * @param {string} record
 * @param {(event: Json) => void} onevent
 * @param {AbortSignal} signal
 */
export async function streamReview(record, onevent, signal) {
  const unreachable = new Refused({ code: "line.unreachable", params: {} });
  try {
    const response = await fetch("api/reviews", { method: "POST", body: record, signal });
    if (!response.ok || !response.body) throw new Refused(await response.json(), response.status);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (text + chunk.value).split("\n\n");
      text = events.pop() ?? "";
      for (const event of events.map((line) => JSON.parse(line.replace(/^data: /, "")))) {
        if (event.type === "error") throw new Refused(event);
        onevent(event);
        if (event.type === "summary") return;
      }
    }
  } catch (error) {
    if (error instanceof Refused) throw error;
  }
  throw unreachable;
}
