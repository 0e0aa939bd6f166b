// What hides the cards on a phone that is passed round. Lifting it takes two taps in two places.

import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { confirm } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** The cover whose owner has said that they hold the phone. */
let claimed = "";

/** @param {import("./room.js").Room} room @param {import("../table/connection.js").Line} line */
export function cover(room, line) {
  const name = nameOf(room.playerOn(line));
  const key = `${room.id} ${line.table?.me} ${line.table?.turn}`;
  const isClaimed = claimed === key;
  const claim = () => {
    claimed = isClaimed ? "" : key;
  };
  const lift = () => {
    claimed = "";
    room.uncover(line);
  };
  const replace = () => room.send("POST", "/stand-ins", { seat: line.table?.seat }, line);
  const ask = () => confirm("cover.stand-in", t("cover.stand-in-about", { name }), replace);
  return h(
    "div.cover",
    { key },
    h("h2", t("cover.pass", { name })),
    h(
      "div.pair",
      h(
        "button",
        { class: { primary: !isClaimed }, "aria-pressed": isClaimed, onclick: claim },
        t("cover.lift", { name }),
      ),
      h("button", { class: { primary: isClaimed }, disabled: !isClaimed, onclick: lift }, t("cover.show")),
    ),
    h("button.link", { onclick: ask }, t("stand-in.ask", { name })),
  );
}
