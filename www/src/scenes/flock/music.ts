// The flock as music. Each of the largest groups is a voice: its height is the pitch, its place from
// left to right the side that it sounds on, its size the loudness, and its polarity the length of the note.

import { effect } from "@preact/signals";
import type { Voice } from "../../../pkg/flurry";
import type { Player } from "../../core/player";
import { probe } from "./probes";

/** Semitones above the key note. */
const SCALES: Record<string, number[]> = {
  pentatonic: [0, 2, 4, 7, 9],
  major: [0, 2, 4, 5, 7, 9, 11],
  minor: [0, 2, 3, 5, 7, 8, 10],
  blues: [0, 3, 5, 6, 7, 10],
  "whole-tone": [0, 2, 4, 6, 8, 10],
};
const KEY_NOTE_HZ = 220;
const OCTAVES = 3;
const BEAT_MS = 220;

function playNote(
  audio: AudioContext,
  output: AudioNode,
  scale: number[],
  { share, polarity, across, up }: Voice,
): void {
  const degree = Math.floor(Math.min(up, 0.999) * scale.length * OCTAVES);
  const frequency =
    KEY_NOTE_HZ * 2 ** (Math.floor(degree / scale.length) + scale[degree % scale.length] / 12);
  const [start, end] = [audio.currentTime, audio.currentTime + 0.25 + 1.4 * polarity];
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(0.04 + 0.16 * Math.sqrt(share), start + 0.015)
    .exponentialRampToValueAtTime(0.0005, end);
  tone
    .connect(envelope)
    .connect(new StereoPannerNode(audio, { pan: 2 * across - 1 }))
    .connect(output);
  tone.start(start);
  tone.stop(end);
}

/** Starts the sound, and gives the function that stops it. Call it only when the user asks. */
export function playMusic({ session, playing, covered, finished }: Player): () => void {
  const audio = new AudioContext();
  const output = new DynamicsCompressorNode(audio);
  output.connect(audio.destination);
  let beat = 0;
  const playBeat = (): void => {
    beat++;
    // Each voice keeps its own pulse, so that they interlock.
    const due = probe(session, "voices").filter((_, rank) => (beat + rank) % (rank + 2) === 0);
    for (const voice of due) playNote(audio, output, SCALES[String(session.get("scale"))], voice);
  };
  // While the run rests, so do the timer and the sound card.
  const stop = effect(() => {
    const isRunning = playing.value && !covered.value && !finished.value;
    void (isRunning ? audio.resume() : audio.suspend()).catch(() => {});
    const timer = isRunning ? setInterval(playBeat, BEAT_MS) : undefined;
    return () => clearInterval(timer);
  });
  return () => {
    stop();
    void audio.close();
  };
}
