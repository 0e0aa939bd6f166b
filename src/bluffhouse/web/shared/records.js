// Games to look back on: one from a table, or the one record that was last opened.

import { api, Refused } from "./api.js";
import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

/** @param {string} record @param {"replay" | "review"} screen */
export function openRecord(record, screen) {
  remember("record", record);
  location.hash = `#/${screen}`;
}

/** @param {string | undefined} id @param {string | number} number @returns {Promise<Replay>} */
export async function loadReplay(id, number) {
  if (!id && !recall("record")) throw new Refused({ code: "lost.no-record", params: {} });
  return id
    ? api("GET", `tables/${id}/replay?game=${number}`)
    : api("POST", "replays", { body: new Blob([recall("record", "")]) });
}

/** @param {string} record @param {string} game */
export function recordLink(record, game) {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(record)}`;
  return h("a.link", { href, download: `${game}.toml` }, t("end.download"));
}
