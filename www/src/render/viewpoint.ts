// A camera with its pan, zoom and orbit. WebGL and the 2D canvases all project through it.

import {
  Matrix4,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Raycaster,
  TOUCH,
  Vector2,
  Vector3,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export type Point = [number, number, number];

/** A place on the screen, and how many pixels a unit of length takes there. */
export interface Projected {
  x: number;
  y: number;
  scale: number;
}

/** Pixels kept clear round a flat world. */
const MARGIN = 14;

export class Viewpoint {
  readonly controls: OrbitControls;
  width = 1;
  height = 1;
  private readonly toClip = new Matrix4();

  private constructor(
    readonly camera: OrthographicCamera | PerspectiveCamera,
    target: Point,
    private readonly fit: (width: number, height: number) => void,
  ) {
    this.controls = new OrbitControls(camera);
    this.controls.target.set(...target);
    this.controls.update();
    this.controls.saveState();
  }

  /** Looks straight at a rectangle from the origin to `size`. A floor plan's second axis runs down. */
  static flat(size: Point, secondAxis: "up" | "down", framing: "whole" | "fill" = "whole"): Viewpoint {
    const sign = secondAxis === "up" ? 1 : -1;
    const camera = new OrthographicCamera(-1, 1, 1, -1, -1000, 1000);
    camera.up.set(0, sign, 0);
    camera.position.set(size[0] / 2, size[1] / 2, sign * 10);
    const viewpoint = new Viewpoint(camera, [size[0] / 2, size[1] / 2, 0], (width, height) => {
      const whole = Math.min((width - 2 * MARGIN) / size[0], (height - 2 * MARGIN) / size[1]);
      const scale = framing === "fill" ? Math.max(width / size[0], height / size[1]) : Math.max(whole, 1e-6);
      camera.right = width / 2 / scale;
      camera.left = -camera.right;
      camera.top = height / 2 / scale;
      camera.bottom = -camera.top;
    });
    Object.assign(viewpoint.controls, {
      enableRotate: false,
      zoomToCursor: true,
      minZoom: 0.4,
      maxZoom: Math.max(8, Math.max(...size) / 3),
      mouseButtons: { LEFT: MOUSE.PAN, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN },
      touches: { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_PAN },
    });
    return viewpoint;
  }

  /** Orbits `target`, with y up. `angle` is the field of view across the picture's shorter side. */
  static orbit(eye: Point, target: Point, angle: number): Viewpoint {
    const distance = new Vector3(...eye).distanceTo(new Vector3(...target));
    const camera = new PerspectiveCamera(angle, 1, Math.min(0.05, distance / 1000), distance * 50);
    camera.position.set(...eye);
    const viewpoint = new Viewpoint(camera, target, (width, height) => {
      camera.aspect = width / height;
      camera.fov =
        (360 / Math.PI) * Math.atan(Math.tan((angle * Math.PI) / 360) / Math.min(1, camera.aspect));
    });
    Object.assign(viewpoint.controls, {
      minDistance: distance / 50,
      maxDistance: distance * 5,
      rotateSpeed: 0.5,
    });
    return viewpoint;
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.fit(width, height);
    this.camera.updateProjectionMatrix();
  }

  /** Takes in any move of the camera, and says whether there was one. */
  update(): boolean {
    this.camera.updateMatrixWorld();
    const toClip = new Matrix4().multiplyMatrices(
      this.camera.projectionMatrix,
      this.camera.matrixWorldInverse,
    );
    const moved = !toClip.equals(this.toClip);
    this.toClip.copy(toClip);
    return moved;
  }

  /** Pixels for a unit of length, at a distance of 1 from a perspective camera or anywhere in a flat view. */
  get focal(): number {
    return (this.camera.projectionMatrix.elements[5] * this.height) / 2;
  }

  /** Nothing for a point behind the camera. */
  project(x: number, y: number, z: number): Projected | undefined {
    const m = this.toClip.elements;
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (w < 1e-3) return undefined;
    return {
      x: ((1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / w) * this.width) / 2,
      y: ((1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / w) * this.height) / 2,
      scale: this.focal / w,
    };
  }

  /** The point under a pixel, on the plane that faces the camera through `through`. */
  pick([x, y]: [number, number], through: Point = this.controls.target.toArray()): Point {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height), this.camera);
    const facing = this.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, new Vector3(...through));
    const { origin, direction } = caster.ray;
    return origin
      .addScaledVector(direction, -plane.distanceToPoint(origin) / direction.dot(facing))
      .toArray();
  }

  /** In a flat view, makes a canvas take world coordinates. Gives the pixels in a unit. */
  enterWorld(context: CanvasRenderingContext2D): number {
    const { x, y, scale } = this.project(0, 0, 0) as Projected;
    context.transform(scale, 0, 0, -this.camera.up.y * scale, x, y);
    return scale;
  }
}
