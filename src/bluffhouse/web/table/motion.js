// Chips that travel between a seat and the pot, or the bank.

import { denominations } from "./pieces.js";

const MOST_FLYING_CHIPS = 5;

/** Animate chips that fly between each seat and the pot or the bank, unless motion is to be reduced.
 * @param {number[]} changes by seat @param {string} via the pot or the bank */
export function moveChips(changes, via) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const middle = document.querySelector(`[data-${via}]`);
  // Everything is measured before a chip is added, so that the page is laid out once.
  const paths = changes.map((change, seat) => {
    const place = document.querySelector(`[data-points="${seat}"]`);
    if (!change || !place || !middle) return undefined;
    return (change > 0 ? [middle, place] : [place, middle]).map((element) => {
      const box = element.getBoundingClientRect();
      return { translate: `${box.x + box.width / 2}px ${box.y + box.height / 2}px`, opacity: 1 };
    });
  });
  paths.forEach((path, seat) => {
    if (!path) return;
    for (const [index, value] of denominations(Math.abs(changes[seat])).slice(-MOST_FLYING_CHIPS).entries()) {
      const chip = Object.assign(document.createElement("span"), {
        className: `chip flying worth-${value}`,
        textContent: value,
      });
      chip.ariaHidden = "true";
      document.body.append(chip);
      chip.animate(path, { duration: 450, delay: 55 * index, easing: "ease-in-out" }).onfinish = () => chip.remove();
    }
  });
}
