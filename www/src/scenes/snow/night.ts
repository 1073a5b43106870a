// The winter night behind the flakes.

import { fillBelow, fillSky, glow, scatter } from "../../render/paint";

function drawFir(context: CanvasRenderingContext2D, x: number, foot: number, height: number): void {
  const tiers = 7;
  context.beginPath();
  for (let tier = 0; tier < tiers; tier++) {
    const [top, spread] = [
      foot - height * (1 - (0.82 * tier) / tiers),
      height * (0.05 + (0.19 * tier) / tiers),
    ];
    context.moveTo(x, top);
    context.lineTo(x + spread, top + height * 0.26);
    context.lineTo(x - spread, top + height * 0.26);
  }
  context.fill();
}

export function drawNight(context: CanvasRenderingContext2D, width: number, height: number): void {
  fillSky(context, 0, height * 0.85, [
    [0, "#060a1c"],
    [0.55, "#12214a"],
    [1, "#35508a"],
  ]);
  glow(context, [width * 0.72, height * 0.2], [height * 0.75, height * 0.75], "150 178 240", 0.34);
  glow(context, [width * 0.72, height * 0.2], [height * 0.11, height * 0.11], "232 240 255", 0.8);
  const rows = [
    ["#263c6e", "#354e86"],
    ["#172850", "#41598f"],
    ["#0a1330", "#566c9f"],
  ];
  rows.forEach(([trees, snow], row) => {
    const ground = (x: number): number =>
      height * (0.8 + 0.06 * row + 0.018 * Math.sin((x / height) * (3 - row * 0.6) + row * 2));
    const tall = height * 0.09 * 1.85 ** row;
    context.fillStyle = trees;
    for (let tree = 0; tree * tall * 0.3 < width + tall; tree++) {
      const x = (tree + scatter(tree + row * 500) - 0.5) * tall * 0.3;
      const inClearing = Math.abs(x / width - 0.52) < 0.17 * row;
      if (!inClearing) drawFir(context, x, ground(x), tall * (0.6 + 0.6 * scatter(tree + row * 500 + 250)));
    }
    fillBelow(context, snow, ground);
  });
}
