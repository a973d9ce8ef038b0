// Quiet sounds, synthesised with Web Audio. Where audio is missing or blocked, the table is silent.
import { settings } from "../lib/settings.js";

/** @typedef {{at?: number, seconds: number, gain: number} & ({tone: number} | {rustle: number})} Note in Hz */

/** @type {(tones: number[], apart: number, seconds: number) => Note[]} */
const chime = (tones, apart, seconds) => tones.map((tone, index) => ({ tone, at: index * apart, seconds, gain: 0.06 }));

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  place: [
    { rustle: 1500, seconds: 0.06, gain: 0.2 },
    { tone: 170, seconds: 0.07, gain: 0.1 },
  ],
  draw: [{ rustle: 3200, seconds: 0.11, gain: 0.13 }],
  undo: [{ rustle: 800, seconds: 0.14, gain: 0.22 }],
  home: [{ rustle: 1500, seconds: 0.05, gain: 0.12 }, ...chime([784], 0, 0.3)],
  refusal: chime([233, 196], 0.09, 0.12),
  warning: chime([587, 587], 0.25, 0.35),
  win: chime([523, 659, 784, 1047], 0.13, 0.8),
};
const ATTACK_S = 0.006;
const SILENCE = 0.0001;
/** A browser may hold audio back until the next touch. By then, the sound would mean nothing. */
const STALE_MS = 400;

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export async function sound(name) {
  if (!settings.sounds) return;
  try {
    const askedAt = performance.now();
    context ??= new AudioContext();
    if (context.state !== "running") await context.resume();
    if (performance.now() - askedAt < STALE_MS) for (const note of SOUNDS[name]) playNote(context, note);
  } catch {
    // Audio is missing or blocked.
  }
}

/** @param {string[]} actions one undo group's, which make a single sound */
export function soundOfActions([first]) {
  if (first === "undo" || first === "restart") return "undo";
  return first === "draw" ? "draw" : first.endsWith("-F") ? "home" : "place";
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function playNote(audio, note) {
  const start = audio.currentTime + (note.at ?? 0);
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(note.gain, start + ATTACK_S);
  volume.gain.exponentialRampToValueAtTime(SILENCE, start + note.seconds);
  volume.connect(audio.destination);
  const source = "tone" in note ? new OscillatorNode(audio, { frequency: note.tone }) : noise(audio, note.seconds);
  const shaped =
    "tone" in note ? source : source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: note.rustle }));
  shaped.connect(volume);
  source.start(start);
  source.stop(start + note.seconds);
}

/**
 * @param {AudioContext} audio
 * @param {number} seconds
 */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) samples[index] = 2 * Math.random() - 1;
  return new AudioBufferSourceNode(audio, { buffer });
}
