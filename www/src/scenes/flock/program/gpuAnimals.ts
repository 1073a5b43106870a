// A program's animals for WebGPU, where the graphics card takes their steps.

import { Matrix4 } from "three";
import type { Pipeline } from "../../../core/gpu/pipeline";
import type { Space } from "../space";
import { COLOURS, KEEL, KINDS, LARGEST_SIZE, SHADOW } from "./animals";
import { PALETTE, SCALE } from "./colours";
import { TONES } from "./figures";
import source from "./gpuAnimals.wgsl?raw";
import type { Drawing } from "./gpuPainter";
import { MIRRORED, REFLECTION, SIDE } from "./silhouettes";

const SAMPLES = 4;
const DEPTH = "depth24plus";
/** Of so many, each gets a simpler shape while half its length takes fewer pixels than `TINY`. */
const [MULTITUDE, TINY] = [20_000, 3];
const CONSTANTS = {
  SHADOW,
  KEEL,
  KINDS,
  LARGEST_SIZE,
  MIRRORED,
  REFLECTION,
  SIDE,
  SHADES: PALETTE.length,
  SCALE: SCALE.length,
};
const TABLES = [
  ...Object.values(TONES).flatMap((tone) => [...tone, 0, 0]),
  ...COLOURS.flatMap((colour) => [...colour.toArray(), 0]),
];

/** The corners of each triangle in turn, as the shader reads them. */
function cornersOf({ corners, triangles }: ReturnType<Drawing["shape"]>): Float32Array<ArrayBuffer> {
  return Float32Array.from(triangles.flatMap((corner) => [...corners.slice(3 * corner, 3 * corner + 3), 0]));
}

export class GpuAnimals {
  private readonly format = navigator.gpu.getPreferredCanvasFormat();
  private readonly context: GPUCanvasContext;
  private readonly renderer: (isSilhouette: boolean) => GPURenderPipeline;
  /** The colours and the depths of the samples. */
  private targets: GPUTexture[] = [];
  /** By species, each with what it was made for. */
  private readonly drawn: {
    key: string;
    renderer: GPURenderPipeline;
    herd: GPUBuffer;
    corners: GPUBuffer;
  }[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    readonly device: GPUDevice,
  ) {
    const { format } = this;
    this.context = canvas.getContext("webgpu") as GPUCanvasContext;
    this.context.configure({ device, format, alphaMode: "premultiplied" });
    const constants = Object.entries(CONSTANTS).map(([name, value]) => `const ${name} = ${value};\n`);
    const module = device.createShaderModule({ code: constants.join("") + source });
    const over = { operation: "add", srcFactor: "one", dstFactor: "one-minus-src-alpha" } as const;
    // Silhouettes are translucent, and darken where they overlap.
    this.renderer = (isSilhouette) =>
      device.createRenderPipeline({
        layout: "auto",
        vertex: { module, entryPoint: isSilhouette ? "silhouette" : "animal" },
        fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
        depthStencil: { format: DEPTH, depthWriteEnabled: !isSilhouette, depthCompare: "less" },
        multisample: { count: SAMPLES },
      });
  }

  private beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder {
    const screen = this.context.getCurrentTexture();
    const size = [screen.width, screen.height];
    if (this.targets[0]?.width !== size[0] || this.targets[0].height !== size[1]) {
      for (const target of this.targets) target.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      this.targets = ([this.format, DEPTH] as const).map((format) =>
        this.device.createTexture({ size, format, usage, sampleCount: SAMPLES }),
      );
    }
    const [view, depths] = this.targets.map((target) => target.createView());
    return encoder.beginRenderPass({
      colorAttachments: [{ view, resolveTarget: screen.createView(), loadOp: "clear", storeOp: "discard" }],
      depthStencilAttachment: {
        view: depths,
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
  }

  private upload(
    numbers: Float32Array<ArrayBuffer>,
    usage: GPUBufferUsageFlags,
    known?: GPUBuffer,
  ): GPUBuffer {
    const buffer =
      known ?? this.device.createBuffer({ size: numbers.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, numbers);
    return buffer;
  }

  draw(
    { plan, animals, count: everyone }: Pipeline,
    { viewpoint, isSolid }: Space,
    drawings: Drawing[],
  ): void {
    const { camera, controls, width, height } = viewpoint;
    const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const pixelsInUnit = viewpoint.project(...controls.target.toArray())?.scale ?? 0;
    const firstMemory = plan.fields - plan.memory.length;
    const fields = ["colour", "size", "roll"].map((name) =>
      plan.memory.includes(name) ? firstMemory + plan.memory.indexOf(name) : 0,
    );
    const encoder = this.device.createCommandEncoder();
    const pass = this.beginPass(encoder);
    for (const { species, first, count, shape, uniforms: given, ...drawing } of drawings) {
      const isTiny = count > MULTITUDE && given.halfLength * pixelsInUnit < TINY;
      const key = `${drawing.key} ${isTiny} ${!given.mirror}`;
      const known = this.drawn[species]?.key === key ? this.drawn[species] : undefined;
      if (!known) this.release(species);
      const renderer = known?.renderer ?? this.renderer(given.mirror !== undefined);
      const corners = known?.corners ?? this.upload(cornersOf(shape(isTiny)), GPUBufferUsage.STORAGE);
      const cornerCount = corners.size / 16;
      // So many may be smaller than any on the processor, or they would hide one another.
      const leastPixels = Math.min(
        given.leastPixels ?? 0,
        Math.max(0.6 * Math.sqrt((width * height) / count), 0.9),
      );
      const rows: [Iterable<number>, number][] = [
        [camera.position, given.lag],
        [given.period, given.time],
        [controls.target, viewpoint.focal],
        [given.beat, given.halfLength],
        [given.own, leastPixels],
        [given.haze ?? given.own, given.distance],
        [fields, given.shadow ?? 0],
        [[first, everyone, cornerCount], species],
        [given.mirror ?? [0, 0, 0], given.edgeOn ?? 1],
        [[2 / width, 2 / height, isSolid ? 3 : 2], 0],
      ];
      const numbers = [...toClip.elements, ...rows.flatMap(([three, last]) => [...three, last]), ...TABLES];
      const herd = this.upload(Float32Array.from(numbers), GPUBufferUsage.UNIFORM, known?.herd);
      this.drawn[species] = { key, renderer, herd, corners };
      const entries = [herd, animals, corners].map((buffer, binding) => ({ binding, resource: { buffer } }));
      pass.setPipeline(renderer);
      pass.setBindGroup(0, this.device.createBindGroup({ layout: renderer.getBindGroupLayout(0), entries }));
      pass.draw(count * cornerCount);
    }
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  private release(species: number): void {
    this.drawn[species]?.herd.destroy();
    this.drawn[species]?.corners.destroy();
  }

  dispose(): void {
    for (const species of this.drawn.keys()) this.release(species);
    for (const target of this.targets) target.destroy();
  }
}
