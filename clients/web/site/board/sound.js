/** Quiet sounds, made on the spot: filtered noise for card on felt, and soft bells. */

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let noise;

/** @param {AudioContext} audio @param {number} start @param {number} length @param {number} volume */
function fading(audio, start, length, volume) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
  node.gain.exponentialRampToValueAtTime(0.0001, start + length);
  node.connect(audio.destination);
  return node;
}

/** @param {AudioContext} audio @param {number} frequency @param {number} length */
function brush(audio, frequency, length, delay = 0) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const start = audio.currentTime + delay;
  const source = new AudioBufferSourceNode(audio, { buffer: noise, playbackRate: 0.9 + Math.random() / 5 });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))
    .connect(fading(audio, start, length, 0.16));
  source.start(start);
}

/** @param {AudioContext} audio @param {number} frequency @param {number} length */
function bell(audio, frequency, length, delay = 0) {
  const start = audio.currentTime + delay;
  const source = new OscillatorNode(audio, { frequency });
  source.connect(fading(audio, start, length, 0.06));
  source.start(start);
  source.stop(start + length);
}

/** @satisfies {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  tick: (audio) => bell(audio, 587, 0.18),
  go: (audio) => bell(audio, 880, 0.6),
  move: (audio) => brush(audio, 1100, 0.09),
  draw: (audio) => brush(audio, 2600, 0.08),
  refuse: (audio) => bell(audio, 196, 0.16),
  up(audio) {
    brush(audio, 1400, 0.07);
    bell(audio, 1047, 0.25);
  },
  deal(audio) {
    for (let i = 0; i < 9; i++) brush(audio, 2200, 0.06, i * 0.05);
  },
  win(audio) {
    for (const [i, note] of [523, 659, 784, 1047, 1319].entries()) bell(audio, note, 1.1, i * 0.11);
  },
};

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  // A suspended context would save its sounds up and play them all at once.
  if (settings.sound && context?.state === "running") SOUNDS[name](context);
}

/** Browsers allow sound to start only in answer to a gesture. */
function wake() {
  if (!settings.sound) return;
  context ??= new AudioContext();
  if (context.state !== "running") void context.resume();
}

addEventListener("click", wake);
// eslint-disable-next-line compat/compat, baseline/use-baseline -- Without it, sound starts at the first click.
addEventListener("keyup", () => navigator.userActivation?.hasBeenActive && wake());
