// The picture of a plan, coloured by what each pixel will be.

import { PlanPixel } from "../../pkg/flurry";

/** A larger picture is shown with fewer pixels. */
const LONGEST = 2400;

export const COLOURS = { wall: "#1f1d2e", window: "#1673d1", dropped: "#f2b26b" };

/** As `ImageData` stores it. */
const packed = (colour: string): number =>
  Number.parseInt(`ff${colour.slice(5)}${colour.slice(3, 5)}${colour.slice(1, 3)}`, 16);

/** The floor shows a ghost of the picture. Where pixels share a spot, a wall wins, so that no thin one is hidden. */
export function paint(
  canvas: HTMLCanvasElement,
  [columns, rows]: number[],
  greys: Uint8Array,
  kinds: Uint8Array,
): void {
  const skip = Math.ceil(Math.max(columns, rows) / LONGEST);
  const [width, height] = [Math.ceil(columns / skip), Math.ceil(rows / skip)];
  const image = new ImageData(width, height);
  const [pixels, shown] = [new Uint32Array(image.data.buffer), new Uint8Array(width * height)];
  const inks = {
    [PlanPixel.Dropped]: packed(COLOURS.dropped),
    [PlanPixel.Wall]: packed(COLOURS.wall),
    [PlanPixel.Window]: packed(COLOURS.window),
  } as Record<number, number>;
  for (let row = 0, at = 0; row < rows; row++) {
    const first = Math.floor(row / skip) * width;
    for (let column = 0; column < columns; column++, at++) {
      const [spot, kind] = [first + Math.floor(column / skip), kinds[at]];
      if (kind < shown[spot]) continue;
      shown[spot] = kind;
      pixels[spot] =
        kind === PlanPixel.Floor ? 0xff000000 | (0x10101 * (224 + (greys[at] >> 3))) : inks[kind];
    }
  }
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
}
