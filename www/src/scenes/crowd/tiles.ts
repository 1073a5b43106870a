// A coloured tile for each node, or for each spot that is not walkable. Both views draw from this.

import { Color } from "three";
import { NodeState } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Frame } from "../../render/look";
import { FIELD, FLAWS, GRAPH, HEAT, pixel, REGIONS, SEARCH } from "./palette";
import { searchReport } from "./search";

/** A larger graph is not drawn. */
export const MOST_NODES = 4_000_000;
/** Bands of the field across the floor's longer side. */
const BANDS = 20;

export interface Tiles {
  /** Changes whenever the colours do. */
  key: string;
  /** Four numbers a tile: x, height and z, then a node's links as bits, or a spot's flaw. */
  places: Float32Array;
  pixels: Uint32Array;
  /** Whether to draw a dot and its links in place of the whole tile. */
  asGraph: boolean;
}

/** Shades of the heat map for each person a square metre, and its redraws in a simulated second. */
const HEAT_STEPS = 20;
const HEAT_RATE = 4;

function heatColours(): number[] {
  return Array.from({ length: (HEAT.length - 1) * HEAT_STEPS }, (_, shade) => {
    const density = shade / HEAT_STEPS;
    const [low, high] = HEAT.slice(Math.floor(density)).map((colour) => new Color(colour));
    return pixel(`#${low.lerp(high, density % 1).getHexString()}`, Math.min(density * 160, 150));
  });
}

function painter(frame: Frame, show: string, places: Float32Array): (tile: number) => number {
  const { core } = frame.session;
  const byIndex = (colours: string[], opacity: number): number[] =>
    colours.map((colour) => pixel(colour, opacity));
  if (show === "flaws") {
    const colours = Object.values(FLAWS).map(({ colour }) => pixel(colour, 225));
    return (tile) => colours[places[4 * tile + 3]];
  }
  if (show === "regions") {
    // The largest is paler, since people walk on it.
    const [main, others] = [pixel(REGIONS[0], 120), byIndex(REGIONS.slice(1), 200)];
    const regions = core.nodeRegions();
    return (node) => (regions[node] === 0 ? main : others[(regions[node] - 1) % others.length]);
  }
  if (show === "search") {
    const { search } = views(core, ["search"]);
    const colours: Record<NodeState, number> = {
      [NodeState.Unseen]: 0,
      [NodeState.Open]: pixel(SEARCH[NodeState.Open]),
      [NodeState.Closed]: pixel(SEARCH[NodeState.Closed], 190),
    };
    return (node) => colours[(search[node] ?? NodeState.Unseen) as NodeState];
  }
  if (show === "density") {
    const density = core.crowdDensity(LIVE_OPERATIONS);
    const colours = heatColours();
    return (node) => colours[Math.min(Math.round((density[node] ?? 0) * HEAT_STEPS), colours.length - 1)];
  }
  if (show === "field") {
    const [band, colour] = [Math.max(...frame.description.stage.size) / BANDS, pixel(FIELD, 0)];
    const { field } = views(core, ["field"]);
    // Each band fades from its far edge to its near one, so the way to go can be read anywhere.
    return (node) => (Number.isFinite(field[node]) ? ((110 * ((field[node] / band) % 1)) << 24) | colour : 0);
  }
  const colour = pixel(frame.theme === "dark" ? REGIONS[0] : GRAPH);
  return () => colour;
}

export class Tiler {
  private source: { key: string; places: Float32Array } = { key: "", places: new Float32Array() };
  private tiles?: Tiles;

  /** Nothing where the floor is to be left bare. */
  update(frame: Frame, fieldKey: string): Tiles | undefined {
    const { core } = frame.session;
    const { terrain } = frame.description;
    const show = String(frame.session.get("show"));
    if (show === "none" || show === "route" || !terrain?.columns || terrain.nodes > MOST_NODES)
      return undefined;
    const sourceKey = `${terrain.serial} ${show === "flaws"}`;
    if (sourceKey !== this.source.key) {
      const places = show === "flaws" ? Float32Array.from(views(core, ["flaws"]).flaws) : core.nodePlaces();
      this.source = { key: sourceKey, places };
    }
    const report = searchReport.peek();
    const moment = {
      field: fieldKey,
      density: `${frame.session.runs.peek()} ${Math.floor(frame.time * HEAT_RATE)}`,
      search: `${report?.serial} ${report?.expanded}`,
    }[show];
    const key = `${sourceKey} ${show} ${frame.theme} ${moment}`;
    if (key === this.tiles?.key) return this.tiles;
    const { places } = this.source;
    const pixels = this.tiles?.places === places ? this.tiles.pixels : new Uint32Array(places.length / 4);
    const colourOf = painter(frame, show, places);
    for (let tile = 0; tile < pixels.length; tile++) pixels[tile] = colourOf(tile);
    this.tiles = { key, places, pixels, asGraph: show === "graph" };
    return this.tiles;
  }
}
