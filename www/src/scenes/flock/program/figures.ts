// The animals' shapes, seen from above. A corner is ahead and to the left, in half lengths of the body.

import type { Color } from "three";

export type Corner = [ahead: number, left: number];

/** How a part is painted: the animal's colour, mixed with this grey by this share. */
export const TONES = {
  body: [0, 0],
  light: [1, 0.42],
  shaded: [0, 0.16],
  edge: [0.04, 0.62],
  black: [0.1, 0.92],
  white: [1, 0.95],
} satisfies Record<string, [grey: number, share: number]>;

export interface Part {
  tone: keyof typeof TONES;
  corners: Corner[];
}

export interface Figure {
  /** From the bottom up. */
  parts: Part[];
  /** All that can be seen of it when it is small. */
  plain: Corner[];
  /** Beside a bird's. */
  size: number;
  /** The fewest pixels that half its length takes, where there is room. */
  leastPixels: number;
  /** Beats in a second, and how far they bend the tail sideways and the wings up. */
  beat: [rate: number, wag: number, flap: number];
}

/** For a canvas or a style sheet. */
export function toned(colour: Color, tone: Part["tone"]): string {
  const [grey, share] = TONES[tone];
  return `rgb(${colour.toArray().map((own) => Math.round(255 * (own + (grey - own) * share)))})`;
}

/** As an SVG path. */
export function pathOf(outline: Corner[]): string {
  return `M${outline.join(" ")}z`;
}

/** Reads `ahead left, ahead left, …`. */
function corners(list: string): Corner[] {
  return list.split(",").map((pair) => pair.trim().split(" ").map(Number) as Corner);
}

function mirrored(half: Corner[]): Corner[] {
  return half.map(([ahead, left]): Corner => [ahead, -left]).reverse();
}

/** A whole outline from its left half, which starts and ends on the spine. */
function whole(list: string): Corner[] {
  const half = corners(list);
  return [...half, ...mirrored(half).slice(1, -1)];
}

/** Chaikin's corner cutting. */
function rounded(outline: Corner[]): Corner[] {
  return outline.flatMap(([x, y], index) => {
    const [toX, toY] = outline[(index + 1) % outline.length];
    return [0.25, 0.75].map((share): Corner => [x + (toX - x) * share, y + (toY - y) * share]);
  });
}

/** With `lobes`, its rim is a row of curls. */
function oval([ahead, left]: Corner, length: number, width: number, lobes = 0): Corner[] {
  const count = lobes * 4 || 10;
  return Array.from({ length: count }, (_, index): Corner => {
    const angle = (2 * Math.PI * index) / count;
    const radius = lobes ? 0.88 + 0.14 * Math.abs(Math.sin((angle * lobes) / 2)) : 1;
    return [ahead + radius * length * Math.cos(angle), left + radius * width * Math.sin(angle)];
  });
}

/** The outline, moved outward by `width`. */
function widened(outline: Corner[], width: number): Corner[] {
  return outline.map(([x, y], index) => {
    const [[fromX, fromY], [toX, toY]] = [index + outline.length - 1, index + 1].map(
      (at) => outline[at % outline.length],
    );
    const share = width / Math.hypot(toX - fromX, toY - fromY);
    return [x + (toY - fromY) * share, y - (toX - fromX) * share];
  });
}

const part = (tone: Part["tone"], corners: Corner[]): Part => ({ tone, corners });
const pair = (tone: Part["tone"], left: Corner[]): Part[] => [part(tone, left), part(tone, mirrored(left))];
/** A dark edge keeps a pale animal in sight on any ground. */
const edged = (outline: Corner[], width = 0.07): Part[] => [
  part("edge", widened(outline, width)),
  part("body", outline),
];

const BIRD = whole("1 0, .72 .14, .42 .19, .38 .56, -.5 1.14, -.16 .5, -.22 .17, -.92 .22, -.74 0");
const STARLING = whole("1 0, .42 .2, .42 .7, -.3 1.75, -.32 .22, -1 .26, -1 0");
const FALCON = whole(
  "1 0, .84 .14, .5 .2, .58 .62, .22 1.1, -.52 1.55, -.2 .95, -.08 .55, -.16 .2, -.5 .14, -1.05 .25, -1.14 0",
);
const FISH = whole("1.1 0, .86 .27, .35 .41, -.2 .29, -.68 .06, -1.3 .55, -1 0");
const SHARK = whole("1.08 0, .92 .15, .5 .25, 0 .23, -.45 .12, -.85 .035, -1.3 .36, -1.05 0");
const DOG = whole(
  "1.15 0, 1 .1, .82 .24, .55 .24, .42 .17, .25 .34, -.15 .25, -.55 .33, -.74 .06, -1.05 .16, -1.4 0",
);
const ARROW = whole("1.05 0, -.8 .66, -.38 0");

export const FIGURES: Record<string, Figure> = {
  bird: { parts: edged(BIRD, 0.05), plain: BIRD, size: 1, leastPixels: 4, beat: [2.6, 0, 1] },
  starling: {
    parts: [part("body", STARLING)],
    plain: STARLING,
    size: 0.7,
    leastPixels: 3,
    beat: [5, 0, 0.5],
  },
  falcon: {
    parts: [
      ...edged(FALCON),
      ...pair("edge", corners(".22 1.1, -.52 1.55, -.2 .95")),
      ...pair("light", corners(".4 .24, .45 .6, .16 .98, .14 .56")),
      part("edge", corners("-.86 .2, -1.05 .25, -1.14 0, -1.05 -.25, -.86 -.2, -.94 0")),
      part("black", oval([0.74, 0], 0.21, 0.15)),
    ],
    plain: FALCON,
    size: 2.2,
    leastPixels: 10,
    beat: [1.5, 0, 0.6],
  },
  fish: {
    parts: [
      ...pair("shaded", corners(".5 .25, .02 .68, .08 .25")),
      ...edged(rounded(FISH), 0.06),
      part("light", rounded(whole(".62 0, .35 .17, -.1 .12, -.6 0"))),
      ...pair("black", oval([0.72, 0.17], 0.07, 0.06)),
    ],
    plain: FISH,
    size: 1.15,
    leastPixels: 5,
    beat: [2.4, 0.2, 0],
  },
  shark: {
    parts: [
      ...pair("shaded", corners(".46 .18, .24 .52, -.12 .78, .03 .42, .04 .18")),
      ...pair("shaded", corners("-.32 .12, -.6 .3, -.55 .08")),
      ...edged(rounded(SHARK), 0.025),
      part("light", rounded(whole("1 0, .7 .1, .2 .11, -.7 0"))),
      part("edge", whole(".28 0, .02 .06, -.32 0")),
      ...pair("black", oval([0.78, 0.135], 0.04, 0.028)),
    ],
    plain: SHARK,
    size: 3.8,
    leastPixels: 14,
    beat: [0.9, 0.15, 0],
  },
  sheep: {
    parts: [
      ...pair("black", oval([0.8, 0.36], 0.1, 0.2)),
      part("black", oval([0.92, 0], 0.38, 0.25)),
      part("edge", oval([-0.15, 0], 0.99, 0.74, 10)),
      part("shaded", oval([-0.15, 0], 0.93, 0.68, 10)),
      part("body", oval([-0.12, 0], 0.8, 0.55, 8)),
      part("body", oval([0.72, 0], 0.19, 0.2)),
    ],
    plain: oval([0, 0], 1, 0.68),
    size: 1.25,
    leastPixels: 5.5,
    beat: [1.6, 0.03, 0],
  },
  dog: {
    parts: [
      ...pair("body", corners(".8 .16, .5 .45, .55 .14")),
      ...edged(rounded(DOG), 0.04),
      part("white", whole(".46 0, .42 .2, .27 .29, .08 0")),
      part("white", whole("1.1 0, .98 .1, .86 .05, .6 0")),
      part("black", oval([1.11, 0], 0.06, 0.07)),
      part("white", whole("-1.02 0, -1.12 .11, -1.36 0")),
    ],
    plain: DOG,
    size: 2,
    leastPixels: 11,
    beat: [3, 0.12, 0],
  },
  arrow: { parts: edged(ARROW), plain: ARROW, size: 1, leastPixels: 4, beat: [0, 0, 0] },
};
