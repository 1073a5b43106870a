// The night's flakes, for WebGL and for a plain canvas.

import { type Object3D, Vector3 } from "three";
import { views } from "../../../core/engine";
import type { Session } from "../../../core/session";
import { Instances, QUAD } from "../../../render/instances";
import type { Frame } from "../../../render/look";
import type { Viewpoint } from "../../../render/viewpoint";
import { crystalTexture, KINDS, stampCrystal } from "../crystal";
import { setting } from "../read";
import { fromNearest, LAMP, PATH } from "./park";
import { Quads } from "./quads";
import { FRAGMENT, VERTEX } from "./shaders";
import { ViewVolume } from "./viewVolume";

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "nx", "ny", "nz", "size", "ax", "shown"] as const;
/** Up to this many flakes are picked out one by one. More go to the GPU as the core holds them. */
const FEW = 20_000;

/** The drawn radius of the middle flake, in metres. One of 0.7 mg is 5 mm across. */
export function drawnRadius(session: Session): number {
  return 0.0025 * setting(session, "magnification") * (setting(session, "mass") / 0.7) ** 0.25;
}

export class Flakes {
  private readonly instances = new Instances(QUAD, VERTEX, FRAGMENT);
  private readonly quads = new Quads(COLUMNS, 2 * FEW, this.instances.mesh.material);
  private readonly atlas = crystalTexture();
  private readonly volume: ViewVolume;

  constructor(private readonly viewpoint: Viewpoint) {
    this.volume = new ViewVolume(viewpoint);
  }

  update(frame: Frame): Object3D {
    const { session, lag, stride, moment } = frame;
    const { volume, atlas } = this;
    volume.aim(session);
    const uniforms = {
      lag,
      atlas,
      pixelRatio: devicePixelRatio,
      focal: this.viewpoint.focal,
      radius: drawnRadius(session),
      focus: setting(session, "focus"),
      exposure: setting(session, "exposure") / 1000,
      middle: volume.middle,
      box: volume.box,
      side: volume.side,
      lamp: new Vector3(LAMP.x, LAMP.y, LAMP.z),
      lampSpacing: new Vector3(PATH.spacing, 0, LAMP.spacing),
      lit: Number(session.get("lamps") === "on"),
      allShown: Number(session.get("looping") !== "on"),
    };
    const columns = views(session.core, COLUMNS);
    const allowed = Math.ceil(columns.x.length / stride);
    // The slots are in no order, so the first ones are a fair sample, but not of a loop's two halves.
    if (allowed <= FEW || (stride > 1 && columns.shown.length > 0)) {
      this.instances.update(moment, () => ({}), uniforms);
      return this.quads.update(columns, volume.choose(columns, Math.max(stride, columns.x.length / FEW)));
    }
    const first = COLUMNS.map((name) => [name, columns[name].subarray(0, allowed)]);
    return this.instances.update(moment, () => Object.fromEntries(first), uniforms);
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { session, lag } = frame;
    const { volume, viewpoint } = this;
    const [radius, exposure] = [drawnRadius(session), setting(session, "exposure") / 1000];
    const lit = session.get("lamps") === "on";
    volume.aim(session);
    const columns = views(session.core, COLUMNS);
    const { vx, vy, vz, nz, size, ax, shown } = columns;
    context.lineCap = "round";
    for (const i of volume.choose(columns, frame.stride)) {
      const x = volume.nearest(columns.x[i] - vx[i] * lag, 0);
      const y = volume.nearest(columns.y[i] - vy[i] * lag, 1);
      const z = volume.nearest(columns.z[i] - vz[i] * lag, 2);
      const at = viewpoint.project(x, y, z);
      const was = viewpoint.project(x - vx[i] * exposure, y - vy[i] * exposure, z - vz[i] * exposure);
      if (!at || !was) continue;
      const [depth, real] = [viewpoint.focal / at.scale, radius * Math.min(size[i], 2.6) * at.scale];
      const sweep = Math.hypot(at.x - was.x, at.y - was.y);
      const fromLamp = Math.hypot(
        fromNearest(x - LAMP.x, PATH.spacing),
        y - LAMP.y + 1,
        fromNearest(z - LAMP.z, LAMP.spacing),
      );
      const warm = lit && fromLamp < 1.4 + Math.abs(ax[i]);
      const light = warm ? 0.9 : Math.exp((-2 * depth) / volume.side);
      context.globalAlpha =
        (shown[i] ?? 1) *
        light *
        Math.min(1, real, Math.max(0, 3 * depth - 0.6), Math.sqrt((3 * real) / (sweep + 1e-6)));
      if (real > 4.5 && sweep < 2.5 * real) {
        const [turn, squash] = [ax[i] * 40 + y, 0.3 + 0.7 * Math.abs(nz[i])];
        const [cos, sin] = [real * Math.cos(turn), real * Math.sin(turn)];
        stampCrystal(context, Math.floor(Math.abs(ax[i]) * 997) % KINDS, at, [
          cos,
          sin,
          -sin * squash,
          cos * squash,
        ]);
        continue;
      }
      const tail = Math.max(0.01, 1 - (1.5 * real) / (sweep + 1e-6));
      context.strokeStyle = warm ? "#ffdfa6" : "#dce8ff";
      context.lineWidth = Math.max(1.2, 1.2 * real);
      context.beginPath();
      context.moveTo(at.x, at.y + 0.01);
      context.lineTo(at.x + (was.x - at.x) * tail, at.y + (was.y - at.y) * tail);
      context.stroke();
    }
  }

  dispose(): void {
    this.instances.dispose();
    this.quads.dispose();
    this.atlas.dispose();
  }
}
