// Sounds, made on the spot. They are off until someone turns them on.

import { readStored } from "./storage.js";

/** @type {Record<string, Tune>} */
export const TUNES = {
  move: [[1900, 2400], 0.04],
  roll: [[300, 420, 260, 380, 310, 240], 0.09],
  turn: [[660, 880], 0.12],
  paid: [[1320, 1760, 1980, 2640], 0.05],
  lie: [[150, 100], 0.12, "square"],
  won: [[523, 659, 784, 1047, 784, 1047], 0.13],
  lost: [[392, 349, 294], 0.2],
};

/** Each card that turns sounds a step higher. @param {number} beat @returns {Tune} */
export const turning = (beat) => [[440 * 1.26 ** beat], 0.09];

/** @type {AudioContext | undefined} */
let audio;

/** @param {Tune} tune */
export function sound([pitches, gap, type = "triangle"]) {
  if (!readStored("sound", false)) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(type === "triangle" ? 0.12 : 0.05, start)
      .exponentialRampToValueAtTime(0.001, start + 2 * gap);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * gap);
  }
}
