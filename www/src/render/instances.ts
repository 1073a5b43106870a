// One shape drawn once for each agent, straight from the core's arrays.

import {
  BufferAttribute,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Column } from "../core/engine";

/** Corners from -1 to 1, for shapes that a fragment shader cuts out. Points could be capped at 1 pixel. */
export const QUAD = { corners: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], triangles: [0, 1, 2, 0, 2, 3] };

/** Keeps one agent in `stride`. Where there are ids, it is the same ones in every frame. */
export function thin<Name extends string>(
  columns: Record<Name, Column>,
  stride: number,
): Record<Name, Column> {
  if (stride === 1) return columns;
  const entries = Object.entries<Column>(columns);
  const ids = (columns as Partial<Record<string, Column>>).id;
  const count = entries[0][1].length;
  // Plain loops, since this runs over millions of agents in each frame.
  const slots = new Uint32Array(Math.ceil(count / stride));
  for (let index = 0; index < slots.length; index++) slots[index] = index * stride;
  for (let slot = 0; ids && slot < count; slot++) {
    if (ids[slot] % stride === 0) slots[ids[slot] / stride] = slot;
  }
  const pick = (column: Column): Column => {
    const picked = column.slice(0, slots.length);
    for (let index = 0; index < picked.length; index++) picked[index] = column[slots[index]];
    return picked;
  };
  return Object.fromEntries(entries.map(([name, column]) => [name, pick(column)])) as Record<Name, Column>;
}

export class Instances {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private layout = "";
  private moment = -1;

  constructor(
    private readonly shape: { corners: number[]; triangles: number[] },
    vertexShader: string,
    fragmentShader: string,
  ) {
    const options = { transparent: true, depthTest: false, side: DoubleSide, forceSinglePass: true };
    this.mesh = new Mesh(
      new InstancedBufferGeometry(),
      new ShaderMaterial({ vertexShader, fragmentShader, ...options }),
    );
    this.mesh.frustumCulled = false;
  }

  /**
   * Each column becomes the attribute of its name; an empty one reads as zero. The first sets the
   * count. They are asked for only in a new `moment`, since a large scene shows each step for several
   * frames. The core must not be called between taking its views and rendering.
   */
  update(moment: number, columns: () => Record<string, Column>, uniforms: Record<string, unknown>): Mesh {
    if (moment !== this.moment) this.fill(columns());
    this.moment = moment;
    for (const [name, value] of Object.entries(uniforms)) {
      this.mesh.material.uniforms[name] ??= { value };
      this.mesh.material.uniforms[name].value = value;
    }
    return this.mesh;
  }

  private fill(columns: Record<string, Column>): void {
    const entries = Object.entries(columns).filter(([, column]) => column.length > 0);
    const layout = entries.map(([name, column]) => `${name}${column.length}`).join();
    if (layout !== this.layout) this.rebuild(entries);
    this.layout = layout;
    for (const [name, column] of entries) {
      const attribute = this.mesh.geometry.getAttribute(name) as InstancedBufferAttribute;
      attribute.array = column;
      attribute.needsUpdate = true;
    }
  }

  private rebuild(entries: [string, Column][]): void {
    const geometry = new InstancedBufferGeometry();
    geometry.setAttribute("position", new BufferAttribute(new Float32Array(this.shape.corners), 3));
    geometry.setIndex(this.shape.triangles);
    for (const [name, column] of entries) {
      geometry.setAttribute(name, new InstancedBufferAttribute(column, 1).setUsage(DynamicDrawUsage));
    }
    geometry.instanceCount = entries[0]?.[1].length ?? 0;
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
