// The plan of the endless park: straight paths through a wood, with lamps along them. In metres.

export const PATH = { spacing: 44, halfWidth: 5.5 };
export const LAMP = { x: 1.7, y: 3.7, z: -7.2, spacing: 15 };
/** `r g b` of the air at the horizon, into which far things fade. */
export const HAZE = [47, 66, 112];

/** The offset from the nearest of a row of things that stand `spacing` apart. */
export function fromNearest(offset: number, spacing: number): number {
  return offset - spacing * Math.round(offset / spacing);
}

/** How the night looks under the present settings. */
export interface Weather {
  lit: boolean;
  /** The distance over which haze takes all but 1/e of a thing's colour. */
  visibility: number;
}
