// Fingers, the mouse and keys on the board, turned into taps, drags, pans and pinches.

import { between, distance } from "./shapes.js";

/** A press that wanders further than this, in pixels, is no longer a tap. */
const WOBBLE = 8;
const SLIDES = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };

/**
 * All positions are pixels within `surface`. `on.grab(at)` may return a function, which then gets
 * each position of that drag, in place of a pan.
 */
export function watchGestures(surface, on) {
  const fingers = new Map();
  let press;

  function within({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function pinch(id, from, to) {
    const [, other] = [...fingers].find(([each]) => each !== id);
    const slide = [0, 1].map((axis) => (to[axis] - from[axis]) / 2);
    on.move(slide, distance(to, other) / (distance(from, other) || 1), between(to, other, 0.5));
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const at = within(event);
    fingers.set(event.pointerId, at);
    surface.setPointerCapture(event.pointerId);
    press = fingers.size === 1 ? { at, tap: true, drag: on.grab(at) } : {};
  });

  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), within(event)];
    if (!from || (press.tap && distance(press.at, to) < WOBBLE)) return;
    press.tap = false;
    fingers.set(event.pointerId, to);
    if (fingers.size > 1) pinch(event.pointerId, from, to);
    else if (press.drag) press.drag(to);
    else on.move([to[0] - from[0], to[1] - from[1]]);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    surface.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (press.tap && type === "pointerup") on.tap(press.at);
      else on.release();
    });
  }

  // A browser follows a touch with a click, which would land on any card that the tap has opened.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  surface.addEventListener("wheel", (event) => {
    // On a page that scrolls, the bare wheel is the page's.
    if (!event.ctrlKey && getComputedStyle(surface).touchAction !== "none") return;
    event.preventDefault();
    on.move([0, 0], Math.exp(-Math.sign(event.deltaY) * Math.min(0.2, Math.abs(event.deltaY) / 100)), within(event));
  }, { passive: false });

  surface.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat) on.enter();
    const [slide, zoom] = [SLIDES[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(slide || zoom)) return;
    event.preventDefault();
    if (zoom) on.move([0, 0], zoom);
    else on.arrow(slide, event.shiftKey);
  });
}
