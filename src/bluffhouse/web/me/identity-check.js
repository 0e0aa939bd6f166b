// The step before a shared device shows a person's secrets: "I am NAME", and then a second tap in another place.

import { h } from "../ui/dom.js";
import { openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";

/** The check whose first tap has been made. @type {unknown} */
let claimed;

/** The two buttons of the check. The second works only after the first.
 * @param {unknown} key tells this check from any other @param {string} name @param {string} label of the second button
 * @param {() => unknown} act */
export function identityCheck(key, name, label, act) {
  const isClaimed = claimed === key;
  const claim = () => {
    claimed = isClaimed ? undefined : key;
  };
  const pass = () => {
    claimed = undefined;
    return act();
  };
  return h(
    "div.pair.identity",
    h(
      "button",
      { class: { primary: !isClaimed }, "aria-pressed": isClaimed, onclick: claim },
      t("cover.lift", { name }),
    ),
    h("button", { class: { primary: isClaimed }, disabled: !isClaimed, onclick: pass }, label),
  );
}

/** Open a sheet that does something once its owner has said who they are.
 * @param {string} title a message key, which also labels the button @param {string} name @param {string} text
 * @param {() => unknown} act */
export function confirmIdentity(title, name, text, act) {
  const key = {};
  openSheet(title, () => [h("p", text), identityCheck(key, name, t(title), act)]);
}
