// The dusk sky behind the birds.

import { fillBelow, fillSky, glow, scatter } from "../../render/paint";

const HILLS = [
  { colour: "#c98d92", height: 0.05, waves: [5, 13, 31] },
  { colour: "#8d6484", height: 0.03, waves: [7, 17, 43] },
  { colour: "#4a3a60", height: 0.012, waves: [9, 23, 53] },
];

/**
 * `horizon` is in pixels from the top. `bearing` gives the compass angle at a column of pixels, so
 * that the scenery stays put as a camera turns, and `radian` is the pixels in a radian.
 */
export function drawSky(
  context: CanvasRenderingContext2D,
  horizon: number,
  bearing: number,
  radian: number,
): void {
  const { clientWidth: width } = context.canvas;
  const column = (angle: number): number => {
    const turn = angle - bearing;
    return width / 2 + Math.atan2(Math.sin(turn), Math.cos(turn)) * radian;
  };
  fillSky(context, horizon - radian * 0.95, horizon, [
    [0, "#6776b8"],
    [0.3, "#9292c9"],
    [0.58, "#cda7c4"],
    [0.82, "#f6bfab"],
    [1, "#ffd9a3"],
  ]);
  const sun = [column(0.32), horizon - radian * 0.035];
  glow(context, sun, [radian * 0.9, radian * 0.45], "255 226 170", 0.75);
  glow(context, sun, [radian * 0.1, radian * 0.1], "255 250 226", 1);
  for (let cloud = 0; cloud < 70; cloud++) {
    const rise = 0.08 + 0.55 * scatter(cloud + 200) ** 2;
    const length = radian * (0.14 + 0.25 * scatter(cloud + 400));
    const place = [column(scatter(cloud) * 2 * Math.PI), horizon - radian * rise];
    glow(
      context,
      place,
      [length, length * (0.035 + rise * 0.16)],
      cloud % 3 ? "255 219 204" : "150 122 170",
      0.42,
    );
  }
  HILLS.forEach(({ colour, height, waves }, layer) => {
    fillBelow(context, colour, (x) => {
      const angle = bearing + (x - width / 2) / radian;
      const relief = waves.reduce(
        (sum, count, i) => sum + Math.sin(angle * count + layer * 2 + i) / 2.4 ** i,
        0,
      );
      return horizon + radian * (0.02 - height + 0.011 * relief);
    });
  });
}
