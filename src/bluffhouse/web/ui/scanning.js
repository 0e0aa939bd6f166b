// Reading a QR code from a photo. A live camera would need HTTPS, which a home network does not have.

import { api, Refused } from "./api.js";

const MOST_PIXELS = 900_000; // One byte each, within the server's limit on an upload.

/** Give the text of the QR code in a photo or a screenshot, or refuse with the reason why there is none.
 * @param {File} file @returns {Promise<string>} */
export async function scanPhoto(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Refused({ code: "sign-in.not-picture", params: { file: file.name } });
  });
  const { width, grey } = inGrey(picture);
  const { text } = await api("POST", `scans?width=${width}`, { body: new Blob([grey]) });
  if (!text) throw new Refused({ code: "sign-in.no-qr", params: {} });
  return text;
}

/** Shrink a picture to the size that can be sent, with one byte of grey for each pixel. @param {ImageBitmap} picture */
function inGrey(picture) {
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.floor(scale * side)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height); // What is transparent would be black.
  pen.drawImage(picture, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const grey = new Uint8Array(width * height).map((_, at) => (data[4 * at] + data[4 * at + 1] + data[4 * at + 2]) / 3);
  return { width, grey };
}
