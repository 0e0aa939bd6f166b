// What a watching window says about the seat that it does not use.

import { profile } from "../me/profile.js";
import { isSeatWithheld, isWatchingWindow, tokensFor } from "../me/seats.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";

/** If this window only watches a table at which the browser has a seat, say so, and offer the seat in a new window.
 * No control makes this window the seat again. @param {string} id */
export function watchingNote(id) {
  const hasSeat = isSeatWithheld(id) || profile?.tables.some((table) => table.id === id);
  if (!isWatchingWindow() || tokensFor(id).length || !hasSeat) return null;
  return h(
    "p.small.watching",
    t("watch.only"),
    " ",
    // Without an opener, the new window starts with none of this one's session storage.
    h("a.link", { href: `#/t/${id}`, target: "_blank", rel: "noopener" }, t("watch.new-window")),
  );
}
