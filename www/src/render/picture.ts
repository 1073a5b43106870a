// The stack of canvases that shows a scene: backdrop, agents and overlay.

import { computed, effect, signal } from "@preact/signals";
import { formOf } from "../core/form";
import type { Player } from "../core/player";
import { theme } from "../core/theme";
import { Cursor } from "./cursor";
import { Finger, listenForGestures } from "./gestures";
import { Gpu } from "./gpu";
import { type Frame, featuredIn, type Look, type SceneModule } from "./look";

/** Beyond this, more pixels cost time and show nothing. */
const HIGHEST_PIXEL_RATIO = 2.5;
/** For a projector, the pixel that scenes draw in is this much larger, and with it every line and label. */
const PROJECTOR_ZOOM = 1.5;

const FEW_TOOLS = 4;

function createCanvas(className: string): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { className });
}

export class Picture {
  readonly element = document.createElement("div");
  /** One agent in this many is drawn. */
  readonly stride = signal(1);
  /** The name of the tool that the user last took. */
  readonly taken = signal("");
  readonly tools = computed(() => {
    const { session } = this.player;
    const all = this.modules[session.description.value.scene].tools(session);
    // A figure has only the tools that its link names, as in `controls=tool:scare`.
    const isFigure = formOf(session) === "figure";
    const named = session.access.shown.value ?? [];
    return all.filter(
      ({ name }) => session.access.offersTool(name) && (!isFigure || named.includes(`tool:${name}`)),
    );
  });
  /** The preset's own few. Where there are only a few, they are all. */
  readonly featuredTools = computed(() => {
    const tools = this.tools.value;
    const names = featuredIn(this.modules, this.player.session).tools;
    const own = names.flatMap((name) => tools.filter((tool) => tool.name === name));
    if (own.length === 0) return tools;
    return tools.length > FEW_TOOLS ? own : [...new Set([...own, ...tools])];
  });
  readonly tool = computed(
    () => this.tools.value.find(({ name }) => name === this.taken.value) ?? this.featuredTools.value.at(0),
  );
  readonly wasTouched = signal(false);
  readonly cursor: Cursor;
  /** Called after each frame, which is the only time that `copyTo` sees what WebGL drew. */
  readonly watchers = new Set<() => void>();

  private readonly backdrop = createCanvas("backdrop");
  private readonly overlay = createCanvas("overlay");
  private gpu: Gpu;
  /** It takes the place of that one's canvas while the graphics card takes the steps. */
  private readonly webGpuCanvas = createCanvas("agents");
  private look?: Look;
  private lookKey = "";
  /** Device pixels, and CSS pixels, in one of the pixels that scenes draw in. */
  private pixelRatio = 1;
  private zoom = 1;
  /** The element's size in CSS pixels. To ask for it in each frame would force a layout. */
  private room = [0, 0];
  private size = "";
  private backdropIsStale = true;
  private last = { steps: -1, stride: 0, moment: 0 };

  constructor(
    private readonly player: Player,
    private readonly modules: Record<string, SceneModule>,
  ) {
    const { session } = player;
    this.element.className = "picture";
    this.element.append(this.backdrop, this.overlay);
    this.gpu = this.createGpu();
    this.showAgentsCanvas();

    player.draw = (lag) => this.draw(lag);
    new ResizeObserver(() => {
      this.room = [this.element.clientWidth, this.element.clientHeight];
      this.draw(0);
    }).observe(this.element);
    const finger = new Finger(
      () => this.tool.peek(),
      ([x, y]) => {
        const { viewpoint } = this.currentLook();
        const screen: [number, number] = [x / this.zoom, y / this.zoom];
        return { session, viewpoint, screen, world: viewpoint.pick(screen) };
      },
    );
    listenForGestures(this.element, finger);
    this.cursor = new Cursor(this.element, finger, () => this.currentLook().viewpoint);

    this.element.addEventListener("pointerdown", () => {
      this.wasTouched.value = true;
    });
    // In a figure the wheel scrolls the page round it. A pinch, which comes with Ctrl, still zooms.
    this.element.addEventListener(
      "wheel",
      (event) => formOf(session) === "figure" && !event.ctrlKey && event.stopImmediatePropagation(),
      { capture: true, passive: true },
    );

    const preset = computed(() => `${session.description.value.scene} ${session.description.value.preset}`);
    effect(() => {
      preset.value;
      this.taken.value = "";
    });
    effect(() => {
      session.runs.value;
      this.gpu.detail.startLow();
    });
    effect(() => {
      session.description.value;
      theme.value;
      this.backdropIsStale = true;
      player.wake();
    });
  }

  get drawsInSoftware(): boolean {
    return this.gpu.inSoftware;
  }

  resetView(): void {
    this.look?.viewpoint.controls.reset();
  }

  /** The picture's size in device pixels. */
  get resolution(): [number, number] {
    return [this.backdrop.width, this.backdrop.height];
  }

  /** Draws all layers on another canvas, as large as fits. */
  copyTo(context: CanvasRenderingContext2D): void {
    const [{ width, height }, [ownWidth, ownHeight]] = [context.canvas, this.resolution];
    const scale = Math.max(width / ownWidth, height / ownHeight);
    const [across, down] = [ownWidth * scale, ownHeight * scale];
    for (const layer of [this.backdrop, this.agentsCanvas, this.overlay].filter(({ hidden }) => !hidden))
      context.drawImage(layer, (width - across) / 2, (height - down) / 2, across, down);
  }

  /** The present frame, on a canvas of its own. */
  still(): HTMLCanvasElement {
    this.draw(0);
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = this.resolution;
    this.copyTo(canvas.getContext("2d") as CanvasRenderingContext2D);
    return canvas;
  }

  private createGpu(): Gpu {
    const restore = (): void => {
      this.look?.restore?.();
      this.backdropIsStale = true;
      this.player.wake();
    };
    const gpu = new Gpu(restore, () => {
      this.gpu = this.createGpu();
      this.showAgentsCanvas();
      this.size = "";
      restore();
    });
    // A reset of the GPU wipes the 2D canvases too.
    this.backdrop.oncontextrestored = restore;
    return gpu;
  }

  private get agentsCanvas(): HTMLCanvasElement {
    return this.player.session.gpu.run.peek() ? this.webGpuCanvas : this.gpu.canvas;
  }

  private showAgentsCanvas(): void {
    const { agentsCanvas: canvas, webGpuCanvas, gpu } = this;
    if (canvas.parentNode) return;
    this.element.querySelector(".agents")?.remove();
    this.backdrop.after(canvas);
    this.element.dataset.renderer = canvas === webGpuCanvas ? "webgpu" : gpu.renderer ? "webgl2" : "canvas2d";
  }

  private currentLook(): Look {
    const { session } = this.player;
    const { scene, preset } = session.description.peek();
    const hasWebGl = this.gpu.renderer !== undefined;
    const key = `${scene} ${preset} ${hasWebGl} ${this.modules[scene].lookKey(session)}`;
    if (this.look && (key === this.lookKey || session.core.isMaking)) return this.look;
    this.look?.viewpoint.controls.dispose();
    this.look?.dispose();
    const look = this.modules[scene].createLook(session, hasWebGl);
    look.viewpoint.controls.connect(this.element);
    look.viewpoint.controls.addEventListener("change", () => this.player.wake());
    look.viewpoint.resize(this.room[0] / this.zoom, this.room[1] / this.zoom);
    look.viewpoint.update();
    this.look = look;
    this.lookKey = key;
    return look;
  }

  private fitCanvases(look: Look): void {
    this.zoom = theme.peek() === "projector" ? PROJECTOR_ZOOM : 1;
    this.pixelRatio = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO) * this.zoom;
    const [width, height] = this.room.map((side) => side / this.zoom);
    const size = [width, height, this.pixelRatio].join();
    if (size === this.size) return;
    this.size = size;
    for (const canvas of [this.backdrop, this.gpu.canvas, this.webGpuCanvas, this.overlay]) {
      canvas.width = Math.floor(width * this.pixelRatio);
      canvas.height = Math.floor(height * this.pixelRatio);
    }
    this.gpu.renderer?.setDrawingBufferSize(width, height, this.pixelRatio);
    look.viewpoint.resize(width, height);
    this.backdropIsStale = true;
  }

  /** Clears a 2D layer and lets `job` draw on it. */
  private paint(canvas: HTMLCanvasElement, job: (context: CanvasRenderingContext2D) => void): void {
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.save();
    context.scale(this.pixelRatio, this.pixelRatio);
    job(context);
    context.restore();
  }

  private draw(lag: number): void {
    const { session, playing } = this.player;
    if (this.room.includes(0) || session.core.isMaking) return;
    const { canvas, renderer, detail } = this.gpu;
    const description = session.description.peek();
    const count = this.modules[description.scene].population?.(session) ?? Number(session.get("count"));
    const isOnGpu = this.agentsCanvas !== canvas;
    const stride = isOnGpu ? 1 : detail.stride(count, playing.peek());
    this.stride.value = stride;
    const { steps } = session.core;
    // Whatever else changes the agents, or loses their buffers, also makes the backdrop stale.
    const isNew = this.backdropIsStale || steps !== this.last.steps || stride !== this.last.stride;
    const moment = this.last.moment + Number(isNew);
    this.last = { steps, stride, moment };
    const time = steps * description.timeStep - lag;
    const isPlain = session.framing("background") === "plain";
    const frame: Frame = { session, description, lag, time, stride, moment, isPlain, theme: theme.peek() };

    const look = this.currentLook();
    this.fitCanvases(look);
    look.prepare?.(frame);
    if (look.viewpoint.update() || this.backdropIsStale)
      this.paint(this.backdrop, (context) => look.drawBackdrop(context, frame));
    this.backdropIsStale = false;
    this.showAgentsCanvas();
    if (isOnGpu) look.drawAgentsOnGpu?.(this.webGpuCanvas, frame);
    else if (renderer) renderer.render(look.agents(frame), look.viewpoint.camera);
    else this.paint(canvas, (context) => look.drawAgents(context, frame));
    this.overlay.hidden = !look.drawOverlay || look.isOverlayEmpty?.(frame) === true;
    if (!this.overlay.hidden) this.paint(this.overlay, (context) => look.drawOverlay?.(context, frame));
    for (const watcher of this.watchers) watcher();
  }
}
