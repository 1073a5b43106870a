// Records the picture as a video clip, while the user goes on playing with it.

import { download } from "../../core/files";
import { fill } from "../../core/strings";
import { filming, type Stage } from "../state";
import { text } from "./words";

export const LONGEST_CLIP = 60;
const LONGEST_SIDE = 1920;
const FRAME_RATE = 30;
/** Small birds need many bits. The longest clip comes to 60 MB. */
const BITS_A_SECOND = 8_000_000;
/** MP4 comes first, since slide programs take it. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

export function clipType(): string | undefined {
  return TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
}

export function film({ player, picture }: Stage, name: string): void {
  const canvas = document.createElement("canvas");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...picture.resolution));
  // Encoders want even sides.
  [canvas.width, canvas.height] = picture.resolution.map((side) => 2 * Math.floor((side * scale) / 2));
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const type = clipType() ?? "";
  const stream = canvas.captureStream(FRAME_RATE);
  const recorder = new MediaRecorder(stream, { mimeType: type, videoBitsPerSecond: BITS_A_SECOND });
  const stop = (): void => recorder.stop();
  const copy = (): void => picture.copyTo(context);

  const began = performance.now();
  const timer = setInterval(() => {
    const seconds = Math.round((performance.now() - began) / 1000);
    filming.value = { seconds, stop };
    // A paused picture sends no frames, and the clip would skip that time.
    player.wake();
    if (seconds < LONGEST_CLIP) return;
    stop();
    player.session.notify(fill(text.clipFull, { seconds: LONGEST_CLIP }));
  }, 1000);
  const parts: Blob[] = [];
  recorder.ondataavailable = ({ data }) => parts.push(data);
  recorder.onstop = () => {
    clearInterval(timer);
    picture.watchers.delete(copy);
    for (const track of stream.getTracks()) track.stop();
    filming.value = undefined;
    const clip = new Blob(parts, { type: type.split(";")[0] });
    if (clip.size > 0) download(`${name}.${clip.type.split("/")[1]}`, clip);
    else player.session.notify(text.clipEmpty);
  };
  picture.watchers.add(copy);
  recorder.start();
  filming.value = { seconds: 0, stop };
  if (!player.playing.peek()) player.toggle();
}
