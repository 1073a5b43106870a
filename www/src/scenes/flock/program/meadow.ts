// Pasture: a meadow from above, and the downs under a summer sky.

import { fillBelow, fillPlain, fillSky, glow, scatter } from "../../../render/paint";
import { horizonOf } from "../sky";
import type { Space } from "../space";
import { strew } from "./strewn";

export function drawMeadow(context: CanvasRenderingContext2D, space: Space): void {
  const { viewpoint, size, session } = space;
  fillPlain(context, "#a5cc78");
  strew(space, 3, 1, (x, y, cell, chance) =>
    glow(context, [x, y], [cell * 1.1, cell * 0.8], chance(2) < 0.5 ? "222 230 140" : "104 168 96", 0.5),
  );
  context.beginPath();
  strew(space, 17, 2, (x, y, cell, chance) => {
    for (const lean of chance(2) < 0.5 ? [-1, 0, 1] : []) {
      context.moveTo(x + lean * cell * 0.04, y);
      context.lineTo(x + lean * cell * 0.12, y - cell * (0.2 - 0.06 * Math.abs(lean)));
    }
  });
  Object.assign(context, { strokeStyle: "rgb(58 122 62 / 0.3)", lineWidth: 1, lineCap: "round" }).stroke();
  context.beginPath();
  strew(space, 6, 3, (x, y, cell, chance) => {
    for (let flower = 0; flower < 9 * chance(2) - 3; flower++) {
      const [flowerX, flowerY] = [x + 0.4 * cell * chance(3 + flower), y + 0.3 * cell * chance(13 + flower)];
      context.moveTo(flowerX, flowerY);
      context.arc(flowerX, flowerY, cell * 0.016, 0, 2 * Math.PI);
    }
  });
  context.fillStyle = "rgb(255 238 130 / 0.8)";
  context.fill();
  if (session.description.peek().stage.wraps) return;

  // Beyond the fence the grass is longer.
  context.save();
  viewpoint.enterWorld(context);
  context.beginPath();
  context.rect(-20 * size.x, -20 * size.y, 41 * size.x, 41 * size.y);
  context.rect(0, 0, size.x, size.y);
  context.fillStyle = "rgb(40 105 60 / 0.28)";
  context.fill("evenodd");
  context.restore();
}

export function drawDowns(context: CanvasRenderingContext2D, space: Space): void {
  const { radian, horizon, column, relief } = horizonOf(space);
  fillSky(context, horizon - radian * 0.9, horizon, [
    [0, "#6fa9e4"],
    [0.6, "#a9d2f2"],
    [1, "#e8f4f4"],
  ]);
  for (let cloud = 0; cloud < 50; cloud++) {
    const place = [
      column(2 * Math.PI * scatter(cloud)),
      horizon - radian * (0.1 + 0.5 * scatter(cloud + 200) ** 2),
    ];
    glow(context, place, [radian * 0.25, radian * 0.05], "255 255 255", 0.6);
  }
  ["#b9d6b4", "#a8cf90", "#a5cc78"].forEach((colour, layer) => {
    fillBelow(
      context,
      colour,
      (x) => horizon + radian * (0.014 * relief(x, [5, 11], layer) + 0.03 * layer - 0.04),
    );
  });
}
