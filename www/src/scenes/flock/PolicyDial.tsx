// A policy as a dial: for each direction in which a prey senses something, the turn that it takes.

import type { VNode } from "preact";
import type { Dial, Face } from "../../../pkg/flurry";
import english from "../../../strings/en/dial.json";
import { localised } from "../../core/language";
import { fill } from "../../core/strings";
import { pen } from "../../ui/chart/scale";
import "./dial.css";

const words = localised("dial", english);
const senses: Record<string, string> = words.senses;
const faces: Record<string, string> = words.faces;

/** The radii of the ring of sectors, in a picture of radius 100. */
const [INNER, OUTER] = [24, 82];
/** A mean turn of fewer degrees than this counts as none. */
const GENTLE = 10;
/** All point up. */
const BIRD = "M0-9 6 7 0 3-6 7Z";
const ARROW = "M0 10V-10M-5-4 0-10 5-4";
const SENSED: Record<string, string> = {
  heading: "M0-7 4.5 5 0 2-4.5 5Z",
  centre: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  predator: "M0 7 6 0 0-7-6 0Z",
};
const WAYS = ["left", "straight", "right"] as const;

type Way = (typeof WAYS)[number];

function wayOf(turn: number): Way {
  return Math.abs(turn) < GENTLE ? "straight" : turn > 0 ? "left" : "right";
}

function colourOf(way: Way): string {
  return pen({ left: 0, right: 1, straight: 3 }[way]).stroke;
}

/** A sector that points up, and is twice `half` radians wide. */
function wedge(half: number, outer: number): string {
  const corner = (radius: number, side: number): string =>
    `${(side * radius * Math.sin(half)).toFixed(2)} ${(-radius * Math.cos(half)).toFixed(2)}`;
  const arc = (radius: number, side: number): string =>
    `${corner(radius, -side)}A${radius} ${radius} 0 0 ${side > 0 ? 1 : 0} ${corner(radius, side)}`;
  return `M${arc(outer, 1)}L${arc(INNER, -1)}Z`;
}

function DialFace({ dial: { sense, first }, face: { name, sectors } }: { dial: Dial; face: Face }): VNode {
  const half = Math.PI / sectors.length;
  /** In degrees to the left, from −180 to 180. */
  const bearing = (index: number): number => ((((index + first) * 360) / sectors.length + 180) % 360) - 180;
  const side = (angle: number, none: string): string =>
    Math.abs(angle) < GENTLE
      ? none
      : fill(angle > 0 ? words.toLeft : words.toRight, { degrees: Math.round(Math.abs(angle)) });
  const spoken = sectors.map(({ turn }, index) =>
    fill(words.sector, {
      where: side(bearing(index), words.ahead),
      turn: Number.isNaN(turn) ? words.unknown : side(turn, words.ways.straight),
    }),
  );
  return (
    <div>
      <svg viewBox="-100 -100 200 200" role="img" aria-label={`${faces[name] ?? ""} ${spoken.join(" ")}`}>
        {sectors.map(({ turn, filled }, index) => (
          <g key={index} transform={`rotate(${-bearing(index)})`}>
            <title>{spoken[index]}</title>
            <path class="empty" d={wedge(half, OUTER)} />
            <path class="sensed" d={SENSED[sense]} transform="translate(0 -92)" />
            {!Number.isNaN(turn) && (
              <>
                <path
                  class="filled"
                  d={wedge(half, INNER + (OUTER - INNER) * filled)}
                  fill={colourOf(wayOf(turn))}
                  fill-opacity={0.25 + Math.abs(turn) / 200}
                />
                <path
                  class="turn"
                  d={ARROW}
                  transform={`translate(0 -63) rotate(${bearing(index) - turn})`}
                />
              </>
            )}
          </g>
        ))}
        <path d={BIRD} transform="scale(1.5)" fill="currentcolor" />
      </svg>
      {name && <p aria-hidden="true">{faces[name]}</p>}
    </div>
  );
}

export default function PolicyDial({ dial }: { dial: Dial }): VNode {
  return (
    <figure class="dial">
      <figcaption>{words.title}</figcaption>
      <div class="faces">
        {dial.faces.map((face) => (
          <DialFace key={face.name} dial={dial} face={face} />
        ))}
      </div>
      <p class="ways">
        {WAYS.map((way) => (
          <span key={way}>
            <i style={{ background: colourOf(way) }} />
            {words.ways[way]}
          </span>
        ))}
      </p>
      <p class="help">{senses[dial.sense]}</p>
    </figure>
  );
}
