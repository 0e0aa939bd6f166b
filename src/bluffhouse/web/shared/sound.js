// Sounds, made on the spot. They are off until someone turns them on.

import { recall } from "./memory.js";

/** The pitches of each sound, and the seconds between them. @type {Record<string, [number[], number]>} */
const TUNES = {
  move: [[1900, 2400], 0.04],
  roll: [[300, 420, 260, 380, 310, 240], 0.11],
  turn: [[660, 880], 0.12],
  moment: [[392, 494, 587, 784], 0.1],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name */
export function sound(name) {
  if (!recall("sound", false)) return;
  audio ??= new AudioContext();
  audio.resume();
  const [pitches, gap] = TUNES[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2 * gap);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * gap);
  }
}
