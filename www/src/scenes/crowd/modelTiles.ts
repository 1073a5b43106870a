// The tiles on a model, as one instanced square.

import {
  BufferAttribute,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from "three";
import { QUAD } from "../../render/instances";
import type { Frame } from "../../render/look";
import { cut } from "./space";
import type { Tiles } from "./tiles";

const VERTEX = /* glsl */ `
  attribute vec4 place, paint;
  attribute vec2 slope;
  uniform float spacing;
  uniform vec2 cut;
  varying vec2 corner;
  flat varying vec4 colour;
  flat varying int links;

  void main() {
    corner = position.xy;
    colour = paint;
    links = int(place.w);
    vec3 point = place.xyz + vec3(corner.x, 0.3 + dot(slope, corner), corner.y) * spacing / 2.0 + vec3(0.0, 0.02, 0.0);
    bool isShown = paint.a > 0.0 && place.y >= cut.x && place.y <= cut.y;
    gl_Position = isShown ? projectionMatrix * viewMatrix * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform bool asGraph;
  varying vec2 corner;
  flat varying vec4 colour;
  flat varying int links;

  float line(int bit, float distance, float blur) {
    return float((links >> bit) & 1) * clamp((0.06 - distance) / blur + 0.5, 0.0, min(1.0, 0.12 / blur));
  }

  void main() {
    float cover = 1.0;
    if (asGraph) {
      float blur = length(fwidth(corner)) * 0.7;
      bool right = corner.x > 0.0, down = corner.y > 0.0;
      float straight = max(line(right ? 0 : 1, abs(corner.y), blur), line(down ? 2 : 3, abs(corner.x), blur));
      float diagonal = line(right ? (down ? 4 : 6) : (down ? 7 : 5), abs(abs(corner.x) - abs(corner.y)) * 0.7, blur);
      cover = max(max(0.7 * straight, 0.4 * diagonal), clamp((0.34 - length(corner)) / blur + 0.5, 0.0, 1.0));
      // From afar the pattern would shimmer, so it gives way to an even tint.
      cover = mix(cover, 0.3, smoothstep(0.45, 0.9, blur));
    }
    gl_FragColor = vec4(colour.rgb, colour.a * cover);
  }`;

export class ModelTiles {
  readonly mesh = new Mesh(
    new InstancedBufferGeometry(),
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { spacing: { value: 1 }, cut: { value: [0, 0] }, asGraph: { value: false } },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  private shown?: Tiles;

  update(frame: Frame, tiles: Tiles | undefined): void {
    Object.assign(this.mesh, { visible: tiles !== undefined, frustumCulled: false });
    if (!tiles) return;
    if (tiles.pixels !== this.shown?.pixels) {
      const geometry = new InstancedBufferGeometry();
      geometry.setAttribute("position", new BufferAttribute(new Float32Array(QUAD.corners), 3));
      geometry.setAttribute("place", new InstancedBufferAttribute(tiles.places, 4));
      geometry.setAttribute(
        "paint",
        new InstancedBufferAttribute(new Uint8Array(tiles.pixels.buffer), 4, true),
      );
      const { core } = frame.session;
      const slopes =
        frame.session.get("show") === "flaws" ? new Float32Array(2 * tiles.pixels.length) : core.nodeSlopes();
      geometry.setAttribute("slope", new InstancedBufferAttribute(slopes, 2));
      geometry.setIndex(QUAD.triangles);
      geometry.instanceCount = tiles.pixels.length;
      this.mesh.geometry.dispose();
      this.mesh.geometry = geometry;
    }
    if (tiles !== this.shown) this.mesh.geometry.getAttribute("paint").needsUpdate = true;
    this.shown = tiles;
    const { uniforms } = this.mesh.material;
    uniforms.spacing.value = frame.description.terrain?.spacing;
    uniforms.cut.value = cut(frame.session);
    uniforms.asGraph.value = tiles.asGraph;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
