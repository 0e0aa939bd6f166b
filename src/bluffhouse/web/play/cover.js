// What hides the cards on a phone that is passed round.

import { identityCheck } from "../me/identity-check.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { confirm } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** Draw the cover that asks for the phone to go to one person, who alone should lift it.
 * @param {Room} room @param {Connection} connection that person's */
export function cover(room, connection) {
  const name = nameOf(room.seats.playerOn(connection));
  const key = `${room.id} ${connection.table?.me} ${connection.table?.turn}`;
  const lift = () => {
    room.catchUp();
    room.seats.uncover(connection);
  };
  const callStandIn = () => room.commands.send("POST", "/stand-ins", { seat: connection.table?.seat }, connection);
  const ask = () => confirm("cover.stand-in", t("cover.stand-in-about", { name }), callStandIn);
  return h(
    "div.cover",
    { key },
    h("h2", t("cover.pass", { name })),
    identityCheck(key, name, t("cover.show"), lift),
    h("button.link", { onclick: ask }, t("stand-in.ask", { name })),
  );
}
