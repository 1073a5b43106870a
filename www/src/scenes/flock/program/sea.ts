// The sea: a sunlit lagoon from above, and open water from within.

import { fillBelow, fillSky, glow, scatter } from "../../../render/paint";
import { horizonOf } from "../sky";
import type { Space } from "../space";
import { strew } from "./strewn";

export function drawLagoon(context: CanvasRenderingContext2D, space: Space): void {
  fillSky(context, 0, space.viewpoint.height, [
    [0, "#b4ebe4"],
    [0.55, "#8fd9e0"],
    [1, "#74c4de"],
  ]);
  strew(space, 2.5, 1, (x, y, cell, chance) =>
    glow(context, [x, y], [cell * 1.1, cell * 0.8], chance(2) < 0.55 ? "246 244 208" : "52 150 196", 0.45),
  );
  // Ripples in the sand.
  context.beginPath();
  strew(space, 11, 2, (x, y, cell, chance) => {
    if (chance(2) < 0.45) return;
    const [reach, rise] = [cell * (0.3 + 0.35 * chance(3)), cell * 0.16];
    context.moveTo(x - reach, y + rise / 2);
    context.bezierCurveTo(x - reach / 3, y - rise, x + reach / 3, y + rise, x + reach, y - rise / 2);
  });
  Object.assign(context, {
    strokeStyle: "rgb(255 255 255 / 0.28)",
    lineWidth: 1.6,
    lineCap: "round",
  }).stroke();
  // Stones, which the depth has paled.
  context.beginPath();
  strew(space, 3.5, 3, (x, y, cell, chance) => {
    for (let stone = 0; stone < 6 && chance(2) < 0.4; stone++) {
      const [angle, radius] = [2.4 * stone + 6 * chance(3), (cell * 0.1) / (1 + stone * chance(4 + stone))];
      const [stoneX, stoneY] = [Math.cos, Math.sin].map((of) => cell * 0.13 * Math.sqrt(stone) * of(angle));
      context.moveTo(x + stoneX + radius * Math.cos(angle), y + stoneY + radius * Math.sin(angle));
      context.ellipse(x + stoneX, y + stoneY, radius, 0.72 * radius, angle, 0, 2 * Math.PI);
    }
  });
  context.fillStyle = "rgb(40 125 145 / 0.13)";
  context.fill();
}

export function drawOpenWater(context: CanvasRenderingContext2D, space: Space): void {
  const { radian, horizon, column, relief } = horizonOf(space);
  const surface = horizon - radian * 0.85;
  fillSky(context, surface, horizon + radian * 0.3, [
    [0, "#d2f6f0"],
    [0.3, "#92dde4"],
    [0.7, "#62bcda"],
    [1, "#55a9d2"],
  ]);
  const light = context.createLinearGradient(0, surface, 0, horizon);
  light.addColorStop(0, "rgb(255 255 255 / 0.2)");
  light.addColorStop(1, "rgb(255 255 255 / 0)");
  context.fillStyle = light;
  for (let shaft = 0; shaft < 70; shaft++) {
    const [x, width] = [column(2 * Math.PI * scatter(shaft)), radian * (0.008 + 0.04 * scatter(shaft + 100))];
    context.fill(
      new Path2D(`M${x} ${horizon}h${2 * width}L${x + radian * 0.2 + width} ${surface - radian}h${-width}z`),
    );
  }
  ["#58add2", "#62b4cf", "#7cc3cc"].forEach((colour, layer) => {
    fillBelow(
      context,
      colour,
      (x) => horizon + radian * (0.018 * relief(x, [6, 17, 41], layer) + 0.04 * layer - 0.02),
    );
  });
}
