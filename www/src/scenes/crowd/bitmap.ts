/** Larger floors are sampled, since browsers refuse very large canvases. */
const LONGEST_BITMAP = 2048;

export type Paint = (column: number, row: number, pixel: number) => void;

/** One pixel for each cell of a floor. A later pixel replaces an earlier one. */
export function cellBitmap(columns: number, rows: number, job: (paint: Paint) => void): HTMLCanvasElement {
  const skip = Math.ceil(Math.max(columns, rows) / LONGEST_BITMAP);
  const [width, height] = [Math.ceil(columns / skip), Math.ceil(rows / skip)];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  job((column, row, pixel) => {
    pixels[Math.floor(row / skip) * width + Math.floor(column / skip)] = pixel;
  });
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
