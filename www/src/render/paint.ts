// Small things that the backdrops share.

/** Fills the picture with colours that run down it. Each stop is a share of the way from `top` to `bottom`. */
export function fillSky(
  context: CanvasRenderingContext2D,
  top: number,
  bottom: number,
  stops: [number, string][],
): void {
  const gradient = context.createLinearGradient(0, top, 0, bottom);
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  context.fillStyle = gradient;
  context.fillRect(0, 0, context.canvas.clientWidth, context.canvas.clientHeight);
}

export function fillPlain(context: CanvasRenderingContext2D, colour: string): void {
  context.fillStyle = colour;
  context.fillRect(0, 0, context.canvas.clientWidth, context.canvas.clientHeight);
}

/** A soft ellipse of light. `colour` is `r g b`. */
export function glow(
  context: CanvasRenderingContext2D,
  [x, y]: number[],
  [width, height]: number[],
  colour: string,
  strength: number,
): void {
  const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (let stop = 0; stop <= 8; stop++)
    gradient.addColorStop(stop / 8, `rgb(${colour} / ${strength * (1 - stop / 8) ** 2.2})`);
  context.save();
  context.transform(width, 0, 0, height, x, y);
  context.fillStyle = gradient;
  context.fillRect(-1, -1, 2, 2);
  context.restore();
}

/** Fills everything below a skyline. */
export function fillBelow(
  context: CanvasRenderingContext2D,
  colour: string | CanvasGradient,
  skyline: (x: number) => number,
): void {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  context.beginPath();
  for (let x = 0; x < width + 3; x += 3) context.lineTo(x, skyline(x));
  context.lineTo(width + 3, height * 2);
  context.lineTo(0, height * 2);
  context.fillStyle = colour;
  context.fill();
}

/** A fixed number from 0 to 1 for each whole number, to scatter scenery. It has no part in the run. */
export function scatter(index: number): number {
  const wide = Math.sin(index * 127.1 + 311.7) * 43758.5453;
  return wide - Math.floor(wide);
}
