// A population's buffers on the graphics card, and the dispatches of its step. src/program/wgsl writes the shaders.

import type { GpuPlan, GpuTrouble } from "../../../pkg/flurry";
import { largestBuffer } from "./device";

/** The most tests of a candidate neighbour that one dispatch may make, were each animal to use all its fuel. */
export const MOST_WORK = 2 ** 28;
const WORD = 4;
const UNIFORM_WORDS = 2 ** 14;
const SORT_ENTRIES = "load unload count sum_blocks scan_blocks scan_cells place scout".split(" ");

/** The kinds of each shader's bindings, by number. */
const [UNIFORM, READ, WRITE] = ["uniform", "read-only-storage", "storage"] as const;
const SORT_BINDINGS = [UNIFORM, WRITE, WRITE, WRITE, WRITE, WRITE, WRITE, WRITE];
const STEP_BINDINGS = [UNIFORM, WRITE, READ, READ, WRITE, WRITE, WRITE, READ, UNIFORM];

export class Trouble extends Error {
  constructor(readonly kind: GpuTrouble) {
    super(kind);
  }
}

interface Shader {
  source: string;
  layout: GPUBindGroupLayout;
  entries: Record<string, GPUComputePipeline>;
}

/** The last few, so that a restart compiles nothing. */
const compiled = new WeakMap<GPUDevice, Shader[]>();

async function compile(
  device: GPUDevice,
  source: string,
  bindings: GPUBufferBindingType[],
  names: string[],
): Promise<Shader> {
  const known = compiled.get(device)?.find((shader) => shader.source === source);
  const shader = known ?? (await compileAnew(device, source, bindings, names));
  compiled.set(device, [shader, ...(compiled.get(device) ?? []).filter((own) => own !== shader)].slice(0, 6));
  return shader;
}

async function compileAnew(
  ...[device, source, bindings, names]: Parameters<typeof compile>
): Promise<Shader> {
  const layout = device.createBindGroupLayout({
    entries: bindings.map((type, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    })),
  });
  const module = device.createShaderModule({ code: source });
  const whole = device.createPipelineLayout({ bindGroupLayouts: [layout] });
  const entries = names.map(async (entryPoint) => [
    entryPoint,
    await device.createComputePipelineAsync({ layout: whole, compute: { module, entryPoint } }),
  ]);
  return { source, layout, entries: Object.fromEntries(await Promise.all(entries)) };
}

export class Pipeline {
  readonly count: number;
  private readonly buffers: GPUBuffer[] = [];
  private readonly now: GPUBuffer;
  private readonly slice: GPUBuffer;
  private readonly state: GPUBuffer;
  private readonly sorted: GPUBuffer;
  private readonly starts: GPUBuffer;
  private readonly columns: GPUBuffer;
  private readonly report: GPUBuffer;
  /** What the page can map: a copy of the report, and one of the columns. */
  private readonly mapped: { report: GPUBuffer; columns: GPUBuffer };
  private readonly shared: GPUBuffer[];
  private readonly sortGroup: GPUBindGroup;
  private stepGroup?: GPUBindGroup;
  private terrain?: GPUBuffer;
  private isMidStep = false;

  /** Rejects with a `Trouble`, or with the browser's own error. */
  static async create(device: GPUDevice, plan: GpuPlan): Promise<Pipeline> {
    if (WORD * Math.max(plan.state, plan.starts, plan.places, plan.columns) > largestBuffer(device))
      throw new Trouble("memory");
    const steps = plan.counts.map((_, species) => `step_${species}`);
    const [sort, step] = await Promise.all([
      compile(device, plan.sort, SORT_BINDINGS, SORT_ENTRIES),
      compile(device, plan.step, STEP_BINDINGS, steps),
    ]);
    // A buffer that does not fit also spoils all that uses it.
    device.pushErrorScope("validation");
    device.pushErrorScope("out-of-memory");
    const pipeline = new Pipeline(device, plan, sort, step);
    const [noRoom, invalid] = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
    if (!noRoom && !invalid) return pipeline;
    pipeline.destroy();
    throw noRoom ? new Trouble("memory") : new Error(invalid?.message);
  }

  private constructor(
    readonly device: GPUDevice,
    readonly plan: GpuPlan,
    private readonly sort: Shader,
    private readonly step: Shader,
  ) {
    this.count = plan.counts.reduce((sum, count) => sum + count);
    const { STORAGE, COPY_SRC, UNIFORM, MAP_READ } = GPUBufferUsage;
    const storage = (words: number): GPUBuffer => this.allocate(words, STORAGE | COPY_SRC);
    this.now = this.allocate(UNIFORM_WORDS, UNIFORM);
    this.slice = this.allocate(4, UNIFORM);
    this.state = storage(plan.state);
    this.sorted = storage(plan.state);
    this.starts = storage(plan.starts);
    this.columns = storage(plan.columns);
    this.report = storage(plan.report);
    this.mapped = {
      report: this.allocate(plan.report, MAP_READ),
      columns: this.allocate(plan.columns, MAP_READ),
    };
    const { now, state, sorted, starts, columns, report } = this;
    this.shared = [now, state, sorted, starts, storage(plan.places), columns, report];
    this.sortGroup = this.bind(sort, storage(plan.starts / plan.block));
  }

  private allocate(words: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const size = WORD * Math.max(words, 4);
    this.buffers.push(this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST }));
    return this.buffers[this.buffers.length - 1];
  }

  private bind({ layout }: Shader, ...own: GPUBuffer[]): GPUBindGroup {
    const entries = [...this.shared, ...own].map((buffer, binding) => ({ binding, resource: { buffer } }));
    return this.device.createBindGroup({ layout, entries });
  }

  /** The last whole state: every animal's first four fields, then their next four, and so on. */
  get animals(): GPUBuffer {
    return this.isMidStep ? this.sorted : this.state;
  }

  private submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** Each dispatch is an entry point and its workgroups. */
  private dispatch(encoder: GPUCommandEncoder, shader: Shader, ...all: [string, number, number?][]): void {
    const pass = encoder.beginComputePass();
    pass.setBindGroup(0, shader === this.sort ? this.sortGroup : (this.stepGroup as GPUBindGroup));
    for (const [name, across, down = 1] of all) {
      pass.setPipeline(shader.entries[name]);
      if (across * down > 0) pass.dispatchWorkgroups(across, down);
    }
    pass.end();
  }

  private groups(animals = this.count): number {
    return Math.ceil(animals / this.plan.group);
  }

  load(columns: Float32Array<ArrayBuffer>): void {
    this.device.queue.writeBuffer(this.columns, 0, columns);
    this.device.queue.writeBuffer(this.now, 0, Uint32Array.of(0, 0, this.count, this.plan.fields));
    this.submit((encoder) => this.dispatch(encoder, this.sort, ["load", this.groups()]));
  }

  setTerrain(words: Uint32Array): void {
    if (!this.terrain || this.terrain.size < words.byteLength) {
      this.terrain = this.allocate(2 * words.length, GPUBufferUsage.STORAGE);
      this.stepGroup = this.bind(this.step, this.terrain, this.slice);
    }
    this.device.queue.writeBuffer(this.terrain, 0, words as Uint32Array<ArrayBuffer>);
  }

  /**
   * Submits a step, and yields between its parts. Each is submitted alone, so that the desktop can be drawn in between.
   * `fuels` are by species: the work that each animal may do.
   */
  *submitStep(uniforms: Uint32Array, fuels: number[], watched: number): Generator<void> {
    const { queue } = this.device;
    const { block, stripes, counts } = this.plan;
    const [cells, scouts] = uniforms;
    const blocks = Math.floor(cells / block) + 1;
    queue.writeBuffer(this.now, 0, uniforms as Uint32Array<ArrayBuffer>);
    this.submit((encoder) => {
      encoder.clearBuffer(this.starts, 0, WORD * block * blocks);
      this.dispatch(
        encoder,
        this.sort,
        ["count", this.groups()],
        ["sum_blocks", blocks],
        ["scan_blocks", 1],
        ["scan_cells", blocks],
        ["place", this.groups()],
        ["scout", this.groups(stripes), scouts],
      );
    });
    this.isMidStep = true;
    let first = 0;
    for (const [species, fuel] of fuels.entries()) {
      for (const last = first + counts[species]; first < last; ) {
        yield;
        const end = Math.min(first + Math.floor(MOST_WORK / fuel), last);
        queue.writeBuffer(this.slice, 0, Uint32Array.of(first, end, fuel, watched));
        this.submit((encoder) =>
          this.dispatch(encoder, this.step, [`step_${species}`, this.groups(end - first)]),
        );
        first = end;
      }
    }
    this.isMidStep = false;
  }

  /** Goes back to the state before the step that halted. */
  rollBack(): void {
    this.submit((encoder) => {
      encoder.copyBufferToBuffer(this.sorted, 0, this.state, 0, this.state.size);
      encoder.clearBuffer(this.report);
    });
  }

  /** Gives the report on the steps submitted so far, and perhaps the columns after them. They hold only during `use`. */
  async read<T>(hasColumns: boolean, use: (report: Uint32Array, columns?: Float32Array) => T): Promise<T> {
    const { report, columns } = this.mapped;
    this.submit((encoder) => {
      encoder.copyBufferToBuffer(this.report, 0, report, 0, report.size);
      encoder.clearBuffer(this.report, WORD);
      if (!hasColumns) return;
      this.dispatch(encoder, this.sort, ["unload", this.groups()]);
      encoder.copyBufferToBuffer(this.columns, 0, columns, 0, columns.size);
    });
    const buffers = hasColumns ? [report, columns] : [report];
    await Promise.all(buffers.map((buffer) => buffer.mapAsync(GPUMapMode.READ))).catch(() => {
      throw new Trouble("lost");
    });
    const [words, numbers] = buffers.map((buffer) => buffer.getMappedRange());
    const result = use(new Uint32Array(words), numbers && new Float32Array(numbers));
    for (const buffer of buffers) buffer.unmap();
    return result;
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }
}
