// The stack of canvases that shows a scene: backdrop, agents and overlay.

import { effect, signal } from "@preact/signals";
import { WebGLRenderer } from "three";
import type { Player } from "../core/player";
import { theme } from "../core/theme";
import { Detail } from "./detail";
import { listenForGestures } from "./gestures";
import type { Frame, Look, SceneModule, Tool } from "./look";

/** Beyond this, more pixels cost time and show nothing. */
const HIGHEST_PIXEL_RATIO = 2.5;

function createRenderer(canvas: HTMLCanvasElement): { renderer?: WebGLRenderer; least: number } {
  const context = canvas.getContext("webgl2", { alpha: true, antialias: true });
  if (!context) return { least: 6000 };
  const name = context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const inSoftware = /swiftshader|llvmpipe|basic render/i.test(name ? context.getParameter(name) : "");
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = true;
  renderer.localClippingEnabled = true;
  return { renderer, least: inSoftware ? 10_000 : 200_000 };
}

export class Picture {
  readonly element = document.createElement("div");
  /** One agent in this many is drawn. */
  readonly stride = signal(1);
  tool?: Tool;

  private readonly canvases = ["backdrop", "agents", "overlay"].map((className) =>
    Object.assign(document.createElement("canvas"), { className }),
  );
  private readonly renderer?: WebGLRenderer;
  private readonly detail: Detail;
  private look?: Look;
  private lookKey = "";
  private pixelRatio = 1;
  private size = "";
  private backdropIsStale = true;

  constructor(
    private readonly player: Player,
    private readonly modules: Record<string, SceneModule>,
  ) {
    const { renderer, least } = createRenderer(this.canvases[1]);
    this.renderer = renderer;
    this.detail = new Detail(least);
    this.element.className = "picture";
    this.element.dataset.renderer = renderer ? "webgl2" : "canvas2d";
    this.element.append(...this.canvases);

    const { session } = player;
    player.draw = (lag) => this.draw(lag);
    new ResizeObserver(() => player.wake()).observe(this.element);
    this.canvases[1].addEventListener("webglcontextrestored", () => {
      this.look?.restore?.();
      player.wake();
    });
    listenForGestures(
      this.element,
      () => this.tool,
      (screen) => {
        const { viewpoint } = this.currentLook();
        return { session, viewpoint, screen, world: viewpoint.pick(screen) };
      },
    );
    effect(() => {
      session.description.value;
      theme.value;
      this.backdropIsStale = true;
      player.wake();
    });
  }

  resetView(): void {
    this.look?.viewpoint.controls.reset();
  }

  private currentLook(): Look {
    const { session } = this.player;
    const { scene, preset } = session.description.peek();
    const key = `${scene} ${preset} ${this.modules[scene].lookKey(session)}`;
    if (this.look && key === this.lookKey) return this.look;
    this.look?.viewpoint.controls.dispose();
    this.look?.dispose();
    const look = this.modules[scene].createLook(session, this.renderer !== undefined);
    look.viewpoint.controls.connect(this.element);
    look.viewpoint.controls.addEventListener("change", () => this.player.wake());
    look.viewpoint.resize(this.element.clientWidth, this.element.clientHeight);
    look.viewpoint.update();
    this.look = look;
    this.lookKey = key;
    return look;
  }

  private fitCanvases(look: Look): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.pixelRatio = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO);
    const size = [width, height, this.pixelRatio].join();
    if (size === this.size) return;
    this.size = size;
    for (const canvas of this.canvases) {
      canvas.width = Math.floor(width * this.pixelRatio);
      canvas.height = Math.floor(height * this.pixelRatio);
    }
    this.renderer?.setDrawingBufferSize(width, height, this.pixelRatio);
    look.viewpoint.resize(width, height);
    this.backdropIsStale = true;
  }

  /** Clears a 2D layer and lets `job` draw on it in CSS pixels. */
  private paint(layer: number, job: (context: CanvasRenderingContext2D) => void): void {
    const canvas = this.canvases[layer];
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.save();
    context.scale(this.pixelRatio, this.pixelRatio);
    job(context);
    context.restore();
  }

  private draw(lag: number): void {
    if (this.element.clientWidth === 0 || this.element.clientHeight === 0) return;
    const { session, playing } = this.player;
    const description = session.description.peek();
    const stride = this.detail.stride(Number(session.get("count")), playing.peek());
    this.stride.value = stride;
    const time = session.core.steps * description.timeStep - lag;
    const frame: Frame = { session, description, lag, time, stride, theme: theme.peek() };

    const look = this.currentLook();
    this.fitCanvases(look);
    look.prepare?.(frame);
    if (look.viewpoint.update() || this.backdropIsStale)
      this.paint(0, (context) => look.drawBackdrop(context, frame));
    this.backdropIsStale = false;
    if (this.renderer) this.renderer.render(look.agents(frame), look.viewpoint.camera);
    else this.paint(1, (context) => look.drawAgents(context, frame));
    this.canvases[2].hidden = !look.drawOverlay;
    if (look.drawOverlay) this.paint(2, (context) => look.drawOverlay?.(context, frame));
  }
}
