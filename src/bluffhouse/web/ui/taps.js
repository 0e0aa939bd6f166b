// One guard for the whole page: a double tap acts once. For a moment after a tap, a shield lies under the finger,
// whatever has slid there. A control that is meant to be tapped again and again has `data-repeats`.

export const DOUBLE_TAP_MS = 350;

const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let timer = 0;
export let tappedAt = -Infinity;

/** Put the raised shield into the open sheet, or else the page, since nothing outside a sheet gets taps. */
function placeShield() {
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (timer && shield.parentNode !== host) host.append(shield);
}

/** After a tap on a control, lay the invisible shield under the finger for a moment, to swallow a second tap.
 * @param {MouseEvent} event */
function shieldTap({ target, clientX, clientY, detail, isTrusted }) {
  const control = /** @type {Element} */ (target).closest("button, a, summary, [type=checkbox]");
  const isKey = isTrusted && !detail;
  if (isKey || !(control || target instanceof HTMLDialogElement) || control?.matches("[data-repeats]")) return;
  // Safari leaves the focus in a field when a button is tapped, and so would not hand in what was typed.
  if (document.activeElement?.matches("[type=number]")) /** @type {HTMLElement} */ (document.activeElement).blur();
  const box = /** @type {Element} */ (target).getBoundingClientRect();
  shield.style.left = `${detail ? clientX : box.x + box.width / 2}px`;
  shield.style.top = `${detail ? clientY : box.y + box.height / 2}px`;
  tappedAt = performance.now();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    shield.remove();
  }, DOUBLE_TAP_MS);
  placeShield();
}

/** Make a double tap act only once, anywhere on the page from now on. */
export function guardTaps() {
  addEventListener("click", shieldTap, true);
  new MutationObserver(placeShield).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["open"],
  });
}
