// What lies behind a program's animals. It follows the look of the first species.

import type { Frame } from "../../../render/look";
import { fillPlain } from "../../../render/paint";
import { probe } from "../probes";
import { drawSky } from "../sky";
import type { Space } from "../space";
import { drawDowns, drawMeadow } from "./meadow";
import { drawLagoon, drawOpenWater } from "./sea";

type Painter = (context: CanvasRenderingContext2D, space: Space) => void;

export interface Habitat {
  /** In a plane, and in space. */
  painters: [Painter, Painter];
  /** What far animals fade to. */
  haze: string;
  /** How far an animal's shadow falls from it in a plane, in half lengths. */
  shadow: number;
  /** The rim and the face of an obstacle, where they are not the usual ones. */
  stone?: [string, string];
}

function drawWhite(context: CanvasRenderingContext2D): void {
  fillPlain(context, "#fff");
}

/** Squared paper. In space it is the far side of the world. */
function drawPaper(context: CanvasRenderingContext2D, space: Space): void {
  const { size } = space;
  fillPlain(context, "#fbfaf5");
  const square = 10 ** Math.round(Math.log10(Math.max(size.x, size.y) / 50));
  for (const [spacing, strokeStyle] of [
    [square, "#e6e9f0"],
    [5 * square, "#c9d1e2"],
  ] as const) {
    context.beginPath();
    const axes = ["x", "y"] as const;
    for (const [along, across] of [axes, [axes[1], axes[0]]]) {
      for (let offset = 0; offset <= size[across]; offset += spacing) {
        const from = size.clone().multiplyScalar(0);
        from[across] = offset;
        space.line(context, from, Object.assign(from.clone(), { [along]: size[along] }));
      }
    }
    Object.assign(context, { strokeStyle, lineWidth: 1 }).stroke();
  }
}

const SKY: Habitat = { painters: [drawSky, drawSky], haze: "#c3a6c8", shadow: 0 };
const SEA: Habitat = {
  painters: [drawLagoon, drawOpenWater],
  haze: "#6cc3d8",
  shadow: 0.42,
  stone: ["#3d6672", "#7d9aa0"],
};
const MEADOW: Habitat = {
  painters: [drawMeadow, drawDowns],
  haze: "#c8e2f2",
  shadow: 0.28,
  stone: ["#553a20", "#a87c4c"],
};
const PAPER: Habitat = { painters: [drawPaper, drawPaper], haze: "#fbfaf5", shadow: 0 };
const PLAIN: Habitat = { painters: [drawWhite, drawWhite], haze: "#fff", shadow: 0 };

const HABITATS: Record<string, Habitat> = { fish: SEA, shark: SEA, sheep: MEADOW, dog: MEADOW, arrow: PAPER };

export function habitatOf({ session, isPlain }: Frame): Habitat {
  return isPlain ? PLAIN : (HABITATS[probe(session, "species")[0]?.look] ?? SKY);
}
