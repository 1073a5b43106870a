// Tells taps from drags, and hands each to the tool in hand or leaves it to the camera.

import { DRAG_INTERVAL, throttle } from "../core/throttle";
import type { Drag, Tool, Touch } from "./look";

/** A press that strays farther than this many pixels is no tap. */
const TAP_SLACK = 6;

/** In CSS pixels from the picture's top left corner. */
export type Pixel = [number, number];

/** One finger on the picture, whether a real one, the mouse or the keyboard's cursor. */
export class Finger {
  private readonly later = throttle(DRAG_INTERVAL);
  private press?: { start: Touch; strayed: boolean; tool?: Tool; drag?: Drag };
  private hovering?: { tool: Tool; drag: Drag };

  constructor(
    private readonly tool: () => Tool | undefined,
    private readonly touchAt: (pixel: Pixel) => Touch,
  ) {}

  get isDown(): boolean {
    return this.press !== undefined;
  }

  /** Whether the tool has taken the press over. */
  get isHeld(): boolean {
    return this.press?.drag !== undefined;
  }

  down(pixel: Pixel): void {
    const [start, tool] = [this.touchAt(pixel), this.tool()];
    this.later.cancel();
    this.press = { start, strayed: false, tool, drag: tool?.grab?.(start) };
    if (this.isHeld) start.viewpoint.controls.enabled = false;
  }

  private hover(pixel: Pixel): void {
    const tool = this.tool();
    if (tool !== this.hovering?.tool) this.leave();
    if (!tool?.hover) return;
    const touch = this.touchAt(pixel);
    this.hovering ??= { tool, drag: tool.hover(touch) };
    this.later(() => this.hovering?.drag.move(touch));
  }

  leave(): void {
    this.hovering?.drag.end?.();
    this.hovering = undefined;
  }

  move(pixel: Pixel): void {
    if (!this.press) {
      this.hover(pixel);
      return;
    }
    const { start, drag } = this.press;
    const touch = this.touchAt(pixel);
    this.press.strayed ||=
      Math.hypot(touch.screen[0] - start.screen[0], touch.screen[1] - start.screen[1]) > TAP_SLACK;
    if (drag && this.press.strayed) this.later(() => drag.move(touch));
  }

  /** Without a pixel, the press was broken off and is no tap. */
  up(pixel?: Pixel): void {
    const { press } = this;
    this.press = undefined;
    if (press?.drag) {
      press.start.viewpoint.controls.enabled = true;
      this.later.flush();
      press.drag.end?.();
    } else if (pixel && press && !press.strayed) press.tool?.tap?.(this.touchAt(pixel));
    if (pixel && this.hovering) this.hover(pixel);
  }
}

export function listenForGestures(element: HTMLElement, finger: Finger): void {
  let pointer: number | undefined;
  const pixelOf = (event: PointerEvent): Pixel => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  // Capturing lets this run before the camera's own listener.
  element.addEventListener(
    "pointerdown",
    (event) => {
      pointer = undefined;
      // A second finger means a pinch.
      if (finger.isDown) return finger.up();
      if (!event.isPrimary || event.button !== 0) return;
      pointer = event.pointerId;
      finger.down(pixelOf(event));
      if (finger.isHeld) element.setPointerCapture(pointer);
    },
    { capture: true },
  );
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === pointer || (!finger.isDown && event.buttons === 0)) finger.move(pixelOf(event));
  });
  element.addEventListener("pointerleave", () => finger.leave());
  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = undefined;
    finger.up(pixelOf(event));
  });
  element.addEventListener("pointercancel", () => finger.up());
}
