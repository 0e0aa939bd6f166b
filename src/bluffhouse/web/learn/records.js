// Games to look back on: those of a table, and the last few records that were opened, under the id `file`.

import { api, Refused } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { readStored, store } from "../ui/storage.js";
import { t } from "../ui/text.js";

const KEPT = 8;

/** @returns {{ number: number, record: string }[]} the latest last */
const opened = () =>
  readStored("records") ?? (readStored("record") ? [{ number: 1, record: readStored("record") }] : []);

/** Each record has an address of its own, so that two tabs can show two. @param {string} record @param {"replay" | "review"} screen */
export function openRecord(record, screen) {
  const known = opened();
  const number =
    known.find((each) => each.record === record)?.number ?? Math.max(0, ...known.map((each) => each.number)) + 1;
  store("records", [...known.filter((each) => each.number !== number), { number, record }].slice(-KEPT));
  location.hash = `#/${screen}/file/${number}`;
}

/** @param {string} id @param {number} number @returns {Promise<Replay>} */
export async function loadReplay(id, number) {
  if (id !== "file") return api("GET", `tables/${id}/replay?game=${number}`);
  const found = opened().find((each) => each.number === number);
  if (!found) throw new Refused({ code: "lost.no-record", params: {} });
  return api("POST", "replays", { body: new Blob([found.record]) });
}

/** @param {string} href */
export const recordLink = (href) => h("a.link", { href, download: true }, t("end.download"));

/** Every finished game of a table, the latest first. @param {string} id @param {Table} table */
export function pastGames(id, { games, status }) {
  const finished = games - Number(status === "playing");
  const row = (/** @type {number} */ n) =>
    h(
      "li",
      h("span.grow", t("end.game", { n })),
      h("a.link", { href: `#/replay/${id}/${n}` }, t("replay.title")),
      h("a.link", { href: `#/review/${id}/${n}` }, t("review.title")),
    );
  const rows = Array.from({ length: finished }, (_, index) => row(finished - index));
  return finished > 0 && [h("h2", t("end.games")), h("ul.rows", rows)];
}
