// The canvas of the agents, with WebGL where there is any. It outlives the loss of its context.

import { WebGLRenderer } from "three";
import { Detail } from "./detail";

/** Milliseconds that the browser is given to restore a lost context, before a new one is asked for. */
const PATIENCE = 1500;

export class Gpu {
  readonly canvas = Object.assign(document.createElement("canvas"), { className: "agents" });
  /** Nothing where the agents must be drawn in 2D. */
  readonly renderer?: WebGLRenderer;
  readonly detail: Detail;
  readonly inSoftware: boolean = true;

  constructor(onRestored: () => void, onGone: () => void) {
    const context = this.canvas.getContext("webgl2", { alpha: true, antialias: true });
    if (!context || context.isContextLost()) {
      // A canvas that was given a context of one kind takes no other.
      this.canvas = this.canvas.cloneNode() as HTMLCanvasElement;
      this.detail = new Detail(6000);
      return;
    }
    const name = context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    this.inSoftware = /swiftshader|llvmpipe|basic render/i.test(name ? context.getParameter(name) : "");
    this.detail = new Detail(this.inSoftware ? 10_000 : 200_000);
    this.renderer = new WebGLRenderer({ canvas: this.canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.renderer.localClippingEnabled = true;

    let timer: number | undefined;
    this.canvas.addEventListener("webglcontextlost", () => {
      timer = window.setTimeout(() => {
        this.renderer?.dispose();
        onGone();
      }, PATIENCE);
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(timer);
      onRestored();
    });
  }
}
