// A scene's triangles as an architect's model: matt, sunlit, with fine lines on its edges.

import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  Color,
  DirectionalLight,
  DoubleSide,
  EdgesGeometry,
  FrontSide,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  Vector3,
} from "three";
import { views } from "../../core/engine";
import type { Frame } from "../../render/look";
import { finishes, palette, START } from "./palette";
import { cut, zones } from "./space";

/** Finding the edges of more triangles than this would hold the page up. */
const MOST_WITH_EDGES = 60_000;
/** Faces that meet at more than this many degrees get a line between them. */
const CREASE = 40;

function replace(holder: Mesh | LineSegments, geometry: BufferGeometry): void {
  holder.geometry.dispose();
  holder.geometry = geometry;
}

function geometryOf(positions: ArrayLike<number>, colours: ArrayLike<number>): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3))
    .setAttribute("color", new BufferAttribute(Float32Array.from(colours), 3));
}

export class Model {
  readonly group = new Group();
  private readonly clippingPlanes = [new Plane(new Vector3(0, 1, 0)), new Plane(new Vector3(0, -1, 0))];
  private readonly solid = new Mesh(
    new BufferGeometry(),
    new MeshLambertMaterial({
      vertexColors: true,
      flatShading: true,
      shadowSide: FrontSide,
      clippingPlanes: this.clippingPlanes,
      clipShadows: true,
      // Pushed back a little, so that the edges are drawn in front of it.
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    }),
  );
  /** A game level faces inwards, so the backs of a file's triangles are only hinted at. */
  private readonly backs = new Mesh(
    this.solid.geometry,
    new MeshBasicMaterial({
      side: BackSide,
      transparent: true,
      opacity: 0.14,
      depthWrite: false,
      clippingPlanes: this.clippingPlanes,
    }),
  );
  private readonly edges = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ transparent: true, opacity: 0.3, clippingPlanes: this.clippingPlanes }),
  );
  private readonly areas = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.55, depthWrite: false }),
  );
  private readonly sun = new DirectionalLight("#fff6e8", 1.45);
  private keys = { solid: "", cut: "", areas: "" };

  constructor(centre: Vector3, radius: number) {
    const { sun } = this;
    sun.position
      .set(-0.5, 0.95, 0.6)
      .setLength(2 * radius)
      .add(centre);
    sun.target.position.copy(centre);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(2048);
    // Nothing that casts a shadow moves, so shadows are made once.
    Object.assign(sun.shadow, { autoUpdate: false, bias: -0.003, radius: 2 });
    Object.assign(sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius,
      far: 3 * radius,
    });
    Object.assign(this.solid, { castShadow: true, receiveShadow: true });
    this.group.add(
      new HemisphereLight("#f4f7ff", "#c9bfae", 2.05),
      sun,
      sun.target,
      this.solid,
      this.backs,
      this.edges,
      this.areas,
    );
  }

  update(frame: Frame): void {
    const { session, description, theme } = frame;
    const [low, high] = cut(session);
    const solid = `${description.terrain?.serial} ${theme}`;
    const keys = { solid, cut: `${solid} ${low} ${high}`, areas: `${solid} ${low} ${session.runs.peek()}` };
    if (keys.solid !== this.keys.solid) this.build(frame);
    if (keys.areas !== this.keys.areas) this.markAreas(frame);
    if (keys.cut !== this.keys.cut) this.castShadows();
    this.clippingPlanes[0].constant = -Math.max(low, (description.terrain?.heights[0] ?? 0) - 1);
    this.clippingPlanes[1].constant = high;
    this.keys = keys;
  }

  castShadows(): void {
    this.sun.shadow.needsUpdate = true;
  }

  private build(frame: Frame): void {
    const { triangles, finishes: kinds } = views(frame.session.core, ["triangles", "finishes"]);
    const byKind = finishes(frame).map((hex) => Array(3).fill(new Color(hex).toArray()).flat());
    const colours = new Float32Array(triangles.length);
    for (let index = 0; index < kinds.length; index++) colours.set(byKind[kinds[index]], 9 * index);
    replace(this.solid, geometryOf(triangles, colours));
    replace(
      this.edges,
      kinds.length <= MOST_WITH_EDGES ? new EdgesGeometry(this.solid.geometry, CREASE) : new BufferGeometry(),
    );
    const isFile = frame.description.terrain?.file !== undefined;
    Object.assign(this.backs, { geometry: this.solid.geometry, visible: isFile });
    Object.assign(this.solid.material, { side: isFile ? FrontSide : DoubleSide, needsUpdate: true });
    this.edges.material.color.set(palette(frame).wall);
  }

  private markAreas(frame: Frame): void {
    const all = zones(frame.session);
    const corners = all.flatMap(({ min: [x0, z0], max: [x1, z1], height }) =>
      [
        [x0, z0],
        [x0, z1],
        [x1, z1],
        [x0, z0],
        [x1, z1],
        [x1, z0],
      ].flatMap(([x, z]) => [x, height + 0.03, z]),
    );
    const colours = all.flatMap((zone) =>
      Array(6)
        .fill(new Color(zone.isExit ? palette(frame).exit : START).toArray())
        .flat(),
    );
    replace(this.areas, geometryOf(corners, colours));
  }

  dispose(): void {
    this.sun.dispose();
    for (const part of [this.solid, this.backs, this.edges, this.areas]) {
      part.geometry.dispose();
      part.material.dispose();
    }
  }
}
