// What a scene provides to be shown and handled. Each folder of scenes/ exports one SceneModule.

import type { ComponentType } from "preact";
import type { Object3D } from "three";
import type { Description } from "../../pkg/flurry";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import type { Point, Viewpoint } from "./viewpoint";

/** All that is needed to draw one picture. Lengths on the screen are in CSS pixels, enlarged for a projector. */
export interface Frame {
  session: Session;
  description: Description;
  /** Simulated seconds before the last step at which to show the agents, for smooth motion. */
  lag: number;
  /** Simulated seconds, less the lag. */
  time: number;
  /** Draw one agent in this many. */
  stride: number;
  /** The same for as long as the agents' arrays and the stride are. */
  moment: number;
  theme: "light" | "dark" | "projector";
  /** For a diagram: one flat colour behind the agents, and no scenery. */
  isPlain: boolean;
}

/** A scene's picture, in three layers. Only the agents are drawn in more than one way. */
export interface Look {
  viewpoint: Viewpoint;
  /** Called before anything is drawn, as for a camera that follows an agent. */
  prepare?(frame: Frame): void;
  /** Behind the agents. Called when the view, the theme or the settings have changed. */
  drawBackdrop(context: CanvasRenderingContext2D, frame: Frame): void;
  /** The agents for WebGL, brought up to date. */
  agents(frame: Frame): Object3D;
  /** The agents where there is no WebGL. */
  drawAgents(context: CanvasRenderingContext2D, frame: Frame): void;
  /** The agents by WebGPU, where the graphics card takes their steps. */
  drawAgentsOnGpu?(canvas: HTMLCanvasElement, frame: Frame): void;
  /** In front of the agents, in every frame. */
  drawOverlay?(context: CanvasRenderingContext2D, frame: Frame): void;
  /** Spares the browser a whole layer in each frame. */
  isOverlayEmpty?(frame: Frame): boolean;
  /** Called when the GPU has lost what was drawn only once, such as shadows. */
  restore?(): void;
  /** Frees what it holds on the GPU. */
  dispose(): void;
}

/** Where a finger or the mouse is. */
export interface Touch {
  session: Session;
  viewpoint: Viewpoint;
  screen: [number, number];
  world: Point;
}

export interface Drag {
  /** Sampled about ten times a second. */
  move(touch: Touch): void;
  end?(): void;
}

/** What touching the picture does. Its label and help are under `tools` in the scene's strings. */
export interface Tool {
  name: string;
  /** An SVG path in a 24 x 24 box, drawn as a stroke. */
  icon: string;
  tap?(touch: Touch): void;
  /** Takes a press over, unless it gives nothing; then a drag moves the view. */
  grab?(touch: Touch): Drag | undefined;
  /** Follows the mouse while it is over the picture and not pressed. */
  hover?(touch: Touch): Drag;
}

/** What a preset shows first. Each is a list of names with spaces; the first tool is in hand. */
export type Featured = [controls: string, tools: string, measures: string];

type View = ComponentType<{ player: Player }>;

export interface SceneModule {
  /** The look is made again, with its view reset, when this text changes. */
  lookKey(session: Session): string;
  createLook(session: Session, hasWebGl: boolean): Look;
  /** How many agents there are now, where that may differ from the parameter `count`. */
  population?(session: Session): number;
  /** Whether the run is for watching, so that the controls may fade while nobody uses them. */
  isSpectacle?(session: Session): boolean;
  tools(session: Session): Tool[];
  /** Without it, the parameter table's main controls show, with every tool and the first metric. */
  featured(session: Session): Featured | undefined;
  /** Each is shown just before the control of the parameter that it is listed under. */
  editors?: Record<string, ComponentType<{ session: Session }>>;
  /** The name of what an editor holds that the preset did not, under the parameter that it is listed under. */
  edited?(session: Session): Record<string, string>;
  /** A sentence for screen readers, on what the live metrics do not tell. */
  summary?(session: Session): string;
  /** Buttons in the panel, after the preset's controls. */
  Panel?: View;
  /** What explains the picture in words and numbers. They stand beside it, each with the class `card`. */
  Cards?: View;
  /** What the colours and lengths mean, in a strip below the picture. */
  Key?: View;
  /** A chart of the scene's own, which takes turns with the plot of the metrics. */
  chart?(session: Session): { name: string; View: View } | undefined;
  /** Over the picture: only what stands in its place, such as progress or the end of the run. */
  Overlay?: View;
}

export function featuredIn(
  modules: Record<string, SceneModule>,
  session: Session,
): Record<"controls" | "tools" | "measures", string[]> {
  const lists = modules[session.description.value.scene].featured(session) ?? ["", "", ""];
  const [controls, tools, measures] = lists.map((list) => list.split(" ").filter(Boolean));
  return { controls, tools, measures };
}
