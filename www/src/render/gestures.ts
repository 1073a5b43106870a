// Tells taps from drags, and hands each to the tool in hand or leaves it to the camera.

import { DRAG_INTERVAL, throttle } from "../core/throttle";
import type { Drag, Tool, Touch } from "./look";

/** A press that strays farther than this many pixels is no tap. */
const TAP_SLACK = 6;

export function listenForGestures(
  element: HTMLElement,
  tool: () => Tool | undefined,
  touchAt: (screen: [number, number]) => Touch,
): void {
  const later = throttle(DRAG_INTERVAL);
  let press: { id: number; start: Touch; strayed: boolean; drag?: Drag } | undefined;

  const touchOf = (event: PointerEvent): Touch => {
    const box = element.getBoundingClientRect();
    return touchAt([event.clientX - box.left, event.clientY - box.top]);
  };
  const release = (): void => {
    later.flush();
    press?.drag?.end?.();
    if (press?.drag) Object.assign(press.start.viewpoint.controls, { enabled: true });
    press = undefined;
  };

  // Capturing lets this run before the camera's own listener.
  element.addEventListener(
    "pointerdown",
    (event) => {
      // A second finger means a pinch.
      if (press) return release();
      if (!event.isPrimary || event.button !== 0) return;
      const start = touchOf(event);
      press = { id: event.pointerId, start, strayed: false, drag: tool()?.grab?.(start) };
      if (press.drag) {
        start.viewpoint.controls.enabled = false;
        element.setPointerCapture(event.pointerId);
      }
    },
    { capture: true },
  );
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    const { start, drag } = press;
    const touch = touchOf(event);
    press.strayed ||=
      Math.hypot(touch.screen[0] - start.screen[0], touch.screen[1] - start.screen[1]) > TAP_SLACK;
    if (drag && press.strayed) later(() => drag.move(touch));
  });
  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    if (!press.drag && !press.strayed) tool()?.tap?.(touchOf(event));
    release();
  });
  element.addEventListener("pointercancel", release);
}
