// The keyboard in the picture: a cursor that does whatever a finger can, and keys for the camera.

import { signal } from "@preact/signals";
import type { Finger, Pixel } from "./gestures";
import type { Viewpoint } from "./viewpoint";

const WAYS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Pixels for each press of an arrow. */
const STRIDE = 10;
const PAN = 40;
const TURN = Math.PI / 24;
const ZOOM = 0.8;
const ZOOMS: Record<string, number> = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM };

export class Cursor {
  /** Whether the keyboard is in use in the picture. */
  readonly isShown = signal(false);
  private readonly mark = Object.assign(document.createElement("div"), { className: "cursor", hidden: true });
  /** Pixels from the middle of the picture. */
  private offset: Pixel = [0, 0];
  /** Whether the press outlasts its key, for those who cannot hold one key and press another. */
  private isLatched = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly finger: Finger,
    private readonly viewpoint: () => Viewpoint,
  ) {
    element.append(this.mark);
    element.addEventListener("focus", () => this.show(element.matches(":focus-visible")));
    element.addEventListener("pointerdown", () => this.show(false));
    element.addEventListener("blur", () => {
      if (this.isShown.peek()) finger.up();
      this.show(false);
    });
    element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.take(event)) return;
      event.preventDefault();
      this.show(true);
    });
    element.addEventListener("keyup", (event) => {
      if (event.key !== "Enter" || this.isLatched) return;
      finger.up(this.pixel());
      this.show(this.isShown.peek());
    });
  }

  private halves(): Pixel {
    return [this.element.clientWidth / 2, this.element.clientHeight / 2];
  }

  private pixel(): Pixel {
    return this.halves().map((half, axis) => half + this.offset[axis]) as Pixel;
  }

  private show(isShown: boolean): void {
    this.isShown.value = isShown;
    this.mark.hidden = !isShown;
    this.mark.classList.toggle("down", this.finger.isDown);
    this.mark.style.translate = `${this.offset[0]}px ${this.offset[1]}px`;
  }

  /** Says whether the key is one of the picture's. */
  private take({ key, shiftKey, repeat }: KeyboardEvent): boolean {
    const { finger } = this;
    if (key in WAYS && shiftKey && !finger.isDown) this.moveView(WAYS[key]);
    else if (key in WAYS) this.moveBy(WAYS[key], repeat ? 2 * STRIDE : STRIDE);
    else if (key in ZOOMS) this.viewpoint().controls.dollyIn(ZOOMS[key]);
    else if (key === "Escape" && finger.isDown) finger.up();
    else if (key !== "Enter") return false;
    else if (repeat) return true;
    else if (finger.isDown) finger.up(this.pixel());
    else {
      this.isLatched = shiftKey;
      finger.down(this.pixel());
    }
    return true;
  }

  private moveBy(way: Pixel, stride: number): void {
    this.offset = this.halves().map((half, axis) =>
      Math.min(Math.max(this.offset[axis] + way[axis] * stride, -half), half),
    ) as Pixel;
    this.finger.move(this.pixel());
  }

  private moveView([across, down]: Pixel): void {
    const { controls } = this.viewpoint();
    if (controls.enableRotate) {
      controls.rotateLeft(across * TURN);
      controls.rotateUp(down * TURN);
    } else if (controls.enablePan) controls.pan(-across * PAN, -down * PAN);
  }
}
