// A game's result as a picture to share.

import { winnerText } from "../table/log.js";
import { h } from "../ui/dom.js";
import { shapesOf } from "../ui/faces.js";
import { whoPlayedLabel } from "../ui/names.js";
import { openSheet } from "../ui/overlays.js";
import { t } from "../ui/text.js";
import { ranking, reasonText } from "./highlights.js";

const [WIDTH, HEIGHT] = [1200, 630];

/** Paint a finished game's winner and ranking as a PNG, in the colours that the table has on the page.
 * @param {Scene} scene @param {number[]} places by seat @returns {Promise<Blob>} */
function paintResult(scene, places) {
  const { view, names, faces } = scene;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(/** @type {Element} */ (document.querySelector(".play")));
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  /** @type {(text: string, x: number, y: number, font: string, ink: string, most?: number) => void} */
  const write = (text, x, y, font, ink, most = WIDTH - 100) => {
    Object.assign(pen, { font: `${font} Georgia, serif`, fillStyle: colour(ink), textAlign: "center" });
    pen.fillText(text, x, y, most);
  };
  const felt = pen.createRadialGradient(WIDTH / 2, HEIGHT / 2, 50, WIDTH / 2, HEIGHT / 2, WIDTH / 1.6);
  felt.addColorStop(0, colour("felt-light"));
  felt.addColorStop(1, colour("rail"));
  Object.assign(pen, { fillStyle: felt, strokeStyle: colour("gold"), lineWidth: 3 }).fillRect(0, 0, WIDTH, HEIGHT);
  pen.strokeRect(20, 20, WIDTH - 40, HEIGHT - 40);
  write(winnerText(scene), WIDTH / 2, 110, "bold 58px", "gold");
  write(reasonText(scene), WIDTH / 2, 162, "30px", "cream");
  write(`${t(`${view.game.name}.name`)} · Bluffhouse`, WIDTH / 2, 585, "26px", "cream");
  for (const [index, { seat, place }] of ranking(places).entries()) {
    const [x, size] = [WIDTH / 2 + 270 * (index - (names.length - 1) / 2), place === 1 ? 220 : 160];
    const disc = new Path2D("M0 20a20 20 0 1 0 40 0 20 20 0 1 0-40 0");
    pen.save();
    pen.transform(size / 40, 0, 0, size / 40, x - size / 2, 420 - size);
    Object.assign(pen, { fillStyle: colour(`seat-${seat}`), lineWidth: 1.2, lineCap: "round" }).fill(disc);
    pen.clip(disc);
    for (const { d, fill, stroke, isMirrored } of shapesOf(faces?.[seat] ?? {}, seat, place === 1 ? "glad" : "sad")) {
      const path = new Path2D();
      path.addPath(new Path2D(d), isMirrored ? { a: -1, e: 40 } : {});
      if (fill) Object.assign(pen, { fillStyle: fill }).fill(path);
      else Object.assign(pen, { strokeStyle: stroke }).stroke(path);
    }
    pen.restore();
    write(names[seat], x, 466, "bold 34px", "cream", 250);
    write(String(view.points[seat]), x, 516, "bold 50px", "gold");
    write(whoPlayedLabel(faces?.[seat]), x, 548, "24px", "cream", 250);
  }
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

let url = "";

/** Open a sheet to share or save a picture of a game's result. It shows the picture, since a browser inside another
 * app can only save it by a long press.
 * @param {Scene} scene @param {number[]} places by seat */
export async function sharePicture(scene, places) {
  const files = [new File([await paintResult(scene, places)], "bluffhouse.png", { type: "image/png" })];
  const share = () => navigator.share({ files }).catch((error) => error.name === "AbortError" || Promise.reject(error));
  URL.revokeObjectURL(url);
  url = URL.createObjectURL(files[0]);
  openSheet("end.share", () => [
    h("img.picture", { src: url, alt: winnerText(scene) }),
    h(
      "div.pair",
      navigator.canShare?.({ files }) && h("button.primary", { onclick: share }, t("end.share")),
      h("a.button", { href: url, download: files[0].name }, t("end.save")),
    ),
  ]);
}
