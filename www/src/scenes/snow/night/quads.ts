// Chosen flakes as plain quads. WebGL in software draws these several times as fast as instances.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from "three";
import type { Column } from "../../../core/engine";
import { QUAD } from "../../../render/instances";

const CORNERS = 4;

export class Quads {
  private readonly mesh: Mesh;
  private readonly buffer: InterleavedBuffer;

  /** Each of `names` becomes an attribute. At most `room` quads are drawn. */
  constructor(
    private readonly names: readonly string[],
    private readonly room: number,
    material: Material,
  ) {
    const { corners, triangles } = QUAD;
    const geometry = new BufferGeometry();
    this.buffer = new InterleavedBuffer(new Float32Array(room * CORNERS * names.length), names.length);
    this.buffer.setUsage(DynamicDrawUsage);
    names.forEach((name, offset) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 1, offset));
    });
    const position = new Float32Array(room * corners.length).map(
      (_, index) => corners[index % corners.length],
    );
    const index = new Uint32Array(room * triangles.length).map(
      (_, index) => Math.floor(index / triangles.length) * CORNERS + triangles[index % triangles.length],
    );
    geometry
      .setAttribute("position", new BufferAttribute(position, 3))
      .setIndex(new BufferAttribute(index, 1));
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
  }

  /** An empty column reads as zero. */
  update(columns: Record<string, Column>, slots: number[]): Mesh {
    const { array, stride } = this.buffer;
    const count = Math.min(slots.length, this.room);
    this.names.forEach((name, offset) => {
      const column = columns[name];
      for (let quad = 0, at = offset; quad < count; quad++) {
        const value = column.length > 0 ? column[slots[quad]] : 0;
        for (let corner = 0; corner < CORNERS; corner++, at += stride) array[at] = value;
      }
    });
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, Math.max(count, 1) * CORNERS * stride);
    this.buffer.needsUpdate = true;
    this.mesh.geometry.setDrawRange(0, count * QUAD.triangles.length);
    return this.mesh;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
  }
}
