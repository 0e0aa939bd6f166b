// The habits that players have shown at a table.

import { api } from "../ui/api.js";
import { h, redraw } from "../ui/dom.js";
import { refusalText } from "../ui/overlays.js";
import { messageText, t } from "../ui/text.js";

/** @import { Reading } from "shapes" */

/** @param {Message[]} sentences @param {string[]} names */
const told = (sentences, names) => sentences.map((each) => messageText(each, names)).join(" ");

/** For a review. Only the habits of others come with a way to punish them.
 * @param {Reading[]} readings @param {string[]} names @param {number} own a seat */
export const habits = (readings, names, own) =>
  readings.length > 0 &&
  h(
    "div.stack",
    h("h2", t("read.habits")),
    readings.map(({ seat, evidence, punish }) =>
      h("p.note", told(evidence, names), " ", seat !== own && h("strong", messageText(punish, names))),
    ),
  );

/** Of one finished game, with those before it. */
export class Reads {
  /** @type {import("shapes").Reads | undefined} */
  found;
  trouble = "";

  /** @param {string} id @param {number} number */
  constructor(id, number) {
    this.number = number;
    api("GET", `tables/${id}/reads?game=${number}`)
      .then((found) => Object.assign(this, { found }))
      .catch((error) => Object.assign(this, { trouble: refusalText(error) }))
      .then(redraw);
  }

  /** What the reader read in those on this device. @param {number[]} seats @param {string[]} names */
  view(seats, names) {
    const { found } = this;
    const isAlone = seats.length === 1;
    const lines = (found?.readings ?? [])
      .filter(({ seat }) => seats.includes(seat))
      .map((each) => h("p", told([...(isAlone ? each.own_evidence : each.evidence), ...each.answers], names)));
    const [lies, n] = (isAlone && found?.claims[seats[0]]) || [];
    return h(
      "div.note.reads",
      h("h2", t("read.title")),
      lines.length ? lines : h("p", this.trouble || t(found ? "read.nothing" : "line.loading")),
      Boolean(lies) && h("p", t("read.lies", { lies, n })),
    );
  }
}
