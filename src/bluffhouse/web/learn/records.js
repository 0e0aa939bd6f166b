// Games to look back on: those of a table, and the last few records that were opened, under the id `file`.

import { Refused } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { readStored, store } from "../ui/storage.js";
import { t } from "../ui/text.js";

const RECORDS_KEPT = 8;

/** The records that this browser opened last, each with the number in its address.
 * @returns {{ number: number, record: string }[]} the latest last */
const openedRecords = () => readStored("records", []);

/** Store a game record, and go to its replay or review. Each has its own address, so that tabs can differ.
 * @param {string} record @param {"replay" | "review"} screen */
export function openRecord(record, screen) {
  const known = openedRecords();
  const number =
    known.find((each) => each.record === record)?.number ?? Math.max(0, ...known.map((each) => each.number)) + 1;
  store("records", [...known.filter((each) => each.number !== number), { number, record }].slice(-RECORDS_KEPT));
  location.hash = `#/${screen}/file/${number}`;
}

/** Ask for the replay of a table's game, or of a record that was opened.
 * @param {Requester} request @param {string} id @param {number} number @returns {Promise<Replay>} */
export async function requestReplay(request, id, number) {
  if (id !== "file") return request("GET", `tables/${id}/replay?game=${number}`);
  const found = openedRecords().find((each) => each.number === number);
  if (!found) throw new Refused({ code: "lost.no-record", params: {} });
  return request("POST", "replays", { body: new Blob([found.record]) });
}

/** Draw the link that downloads a game's record. @param {string} href */
export const recordLink = (href) => h("a.link", { href, download: true }, t("end.download"));

/** Draw the list of a table's finished games, the latest first, with links to their replays and reviews.
 * @param {string} id @param {Table} table */
export function pastGames(id, { games, status }) {
  const finished = status === "playing" ? games - 1 : games;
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
