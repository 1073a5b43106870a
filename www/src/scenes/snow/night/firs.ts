// Pictures of snow-laden firs, each drawn once.

import { scatter } from "../../../render/paint";
import { HAZE } from "./park";

const [WIDTH, HEIGHT] = [384, 768];
export const FIR_KINDS = 3;
const BOUGHS = 150;

export interface Fir {
  clear: HTMLCanvasElement;
  /** Its outline in the colour of the haze, to lay over it. */
  hazy: HTMLCanvasElement;
}

function blank(): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** From the foot up, so that each bough hangs over those below. */
function drawFir(kind: number): Fir {
  const context = blank();
  let draws = kind * 10_000;
  const chance = (): number => scatter(draws++ * 0.61);
  context.fillStyle = "#070d20";
  context.fillRect(WIDTH / 2 - 7, HEIGHT * 0.3, 14, HEIGHT * 0.7);
  context.lineCap = "round";
  for (let bough = 0; bough < BOUGHS; bough++) {
    const down = (1 - bough / BOUGHS) ** 0.8;
    const turn = bough * 2.4 + chance();
    const length = (5 + down * WIDTH * 0.43) * (0.72 + 0.28 * chance());
    const [top, reach, droop] = [
      6 + down * HEIGHT * 0.8,
      Math.sin(turn) * length,
      12 + length * (0.42 + 0.14 * Math.cos(turn)),
    ];
    const along = (share: number): [number, number] => [
      WIDTH / 2 + reach * share,
      top + droop * share * (1.5 - 0.5 * share),
    ];
    const girth = 5 + 17 * down;

    Object.assign(context, { strokeStyle: bough % 2 ? "#08132a" : "#0c1a35", lineWidth: 3 });
    context.beginPath();
    for (let needle = 0; needle < 16 + 50 * down; needle++) {
      const [x, y] = along(chance());
      context.moveTo(x, y);
      context.lineTo(x + (chance() - 0.5) * girth * 1.6 + reach * 0.05, y + girth * (0.3 + chance()));
    }
    context.stroke();

    if (Math.cos(turn) < -0.45) continue;
    // The moon is to the left.
    const light = 0.72 - 0.24 * Math.sin(turn) - 0.2 * down + 0.12 * chance();
    context.fillStyle = `rgb(${[128, 154, 212].map((full) => full * light).join(" ")})`;
    context.beginPath();
    for (let clump = 0; clump < 5 + 12 * down; clump++) {
      const share = 0.45 + 0.55 * chance();
      const [x, y] = along(share);
      const size = girth * (0.22 + 0.4 * chance()) * (1.45 - share);
      const left = x + (chance() - 0.5) * girth;
      context.moveTo(left, y);
      context.ellipse(left, y, size * 1.3, size * 0.6, Math.sin(turn) * 0.45, 0, 2 * Math.PI);
    }
    context.fill();
  }

  const hazy = blank();
  hazy.drawImage(context.canvas, 0, 0);
  Object.assign(hazy, { globalCompositeOperation: "source-in", fillStyle: `rgb(${HAZE.join(" ")})` });
  hazy.fillRect(0, 0, WIDTH, HEIGHT);
  return { clear: context.canvas, hazy: hazy.canvas };
}

const firs: Fir[] = [];

export function fir(kind: number): Fir {
  firs[kind] ??= drawFir(kind);
  return firs[kind];
}
