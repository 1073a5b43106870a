// Times the graphics card, for the page's device test and for the benchmark.

import { type GpuPlan, Playground } from "../../../pkg/flurry";
import { word } from "../messages";
import { findDevice, GpuRun, type Listener, largestBuffer } from "./run";

export interface GpuSpeed {
  adapter: string;
  count: number;
  /** Of one step. */
  milliseconds: number;
}

/** The counts that the device test tries, until a step takes more than `SLOWEST` milliseconds. */
const COUNTS = [4000, 16_000, 62_500, 250_000, 1_000_000];
const SLOWEST = 25;
const TRIAL = { milliseconds: 400, steps: 3 };

/** A link's run on the card, with nothing drawn. What stops it is thrown, in words. */
export class Trial {
  readonly core: Playground;
  private readonly run?: GpuRun;
  private hasLeft: boolean;

  constructor(device: GPUDevice, link: string, amend?: (plan: GpuPlan) => GpuPlan) {
    this.core = new Playground(link);
    this.hasLeft = !this.core.gpuStart(largestBuffer(device));
    if (this.hasLeft) return;
    const leave: Listener["leave"] = (trouble, detail = "") => {
      if (trouble) this.core.gpuLeave(trouble, detail);
      this.hasLeft = true;
    };
    this.run = new GpuRun(this.core, device, { leave }, amend);
  }

  /** Takes at least so many steps, for at least so long. Gives the milliseconds of each. */
  async time({ steps, milliseconds }: typeof TRIAL): Promise<number> {
    const { core, run } = this;
    await run?.delay;
    const [first, began] = [core.steps, performance.now()];
    const isLongEnough = (): boolean => performance.now() - began >= milliseconds;
    while (!this.hasLeft && (core.steps < first + steps || !isLongEnough())) {
      run?.advance(isLongEnough() ? first + steps - core.steps : Number.POSITIVE_INFINITY);
      await run?.delay;
    }
    await run?.finished();
    const time = (performance.now() - began) / (core.steps - first);
    if (this.hasLeft) throw new Error(core.takeNotices().map(word).join(" "));
    return time;
  }

  /** Gives the core the present state. */
  async copy(): Promise<void> {
    await this.run?.copy();
  }

  free(): void {
    this.run?.stop();
    this.core.free();
  }
}

export function adapterName({ adapterInfo: { vendor, architecture, description } }: GPUDevice): string {
  return description || `${vendor} ${architecture}`.trim();
}

/** Of the preset `million`, with as many of its birds as can be timed quickly. Nothing where there is no card. */
export async function timeGpu(isWanted: () => boolean): Promise<GpuSpeed | undefined> {
  const device = await findDevice();
  let speed: GpuSpeed | undefined;
  for (const count of COUNTS) {
    if (!device || !isWanted() || (speed && speed.milliseconds > SLOWEST)) break;
    const trial = new Trial(device, `scene=flock&preset=million&seed=1&count=${count}`);
    try {
      await trial.time({ steps: 2, milliseconds: 0 });
      const milliseconds = await trial.time(TRIAL);
      speed = { adapter: adapterName(device), count: trial.core.view("id")?.length ?? 0, milliseconds };
    } finally {
      trial.free();
    }
  }
  return speed;
}
