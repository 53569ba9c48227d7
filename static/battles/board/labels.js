// Words on the board. They keep their size at any zoom, and give way rather than overprint.

import { ahead, bearing, clamp, distance, draw, line, set } from "./shapes.js";

const [LINE, LONGEST] = [13, 16];
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const around = ([x, y], across, down) => [x - across, y - down, x + across, y + down];

export const shortened = (name) => (name.length > LONGEST ? `${name.slice(0, LONGEST - 1)}…` : name);

/** Under a label's subject, over it, beside it, and at its corners. */
const WAYS = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.8], [0.8, -0.8], [-0.8, 0.8], [-0.8, -0.8]];

/** The ways to set a label, best first: whole, then its first line alone, then that further and further off. */
function* layouts({ at, radius, lines: whole }) {
  for (const [lines, gap] of [[whole, 2], [whole, LINE], [whole.slice(0, 1), 2], [whole.slice(0, 1), LINE + 4], [whole.slice(0, 1), 3 * LINE]]) {
    const across = Math.max(...lines.map((words) => ruler.measureText(words).width)) / 2 + 2;
    const half = [across, (LINE * lines.length) / 2];
    for (const way of WAYS) {
      const middle = at.map((value, axis) => value + way[axis] * (radius + half[axis] + gap));
      yield { lines, box: around(middle, ...half) };
    }
  }
}

/** A label that stands off from its subject is tied to it by a line. */
function write(layer, { at, radius, kind }, { lines, box: [left, top, right, bottom] }) {
  const text = draw(layer, "text", { class: kind, y: top - 3 });
  for (const words of lines) draw(text, "tspan", { x: (left + right) / 2, dy: LINE }).textContent = words;
  const nearest = [clamp(at[0], left, right), clamp(at[1], top, bottom)];
  if (distance(at, nearest) < radius + 5) return;
  draw(layer, "path", { class: `tie ${kind}`, d: line([ahead(at, bearing(at, nearest), radius * 0.9), nearest]) });
}

/** An arrowhead at the edge, for a ship or a zone that is out of view. */
function point(layer, { at, kind }, size) {
  const [x, y] = at.map((value, axis) => clamp(value, 7, size[axis] - 7));
  const arrow = draw(layer, "path", { class: `pointer ${kind}`, d: "M5 0L-5 5V-5Z" });
  set(arrow, { transform: `translate(${x} ${y}) rotate(${bearing([x, y], at)})` });
}

/**
 * Each label is {at, radius, lines, kind, solid, sought, urgent} in pixels, the most wanted first. One that
 * finds no room is left out. `solid` marks a ship, which only an `urgent` label may cover.
 * What is `solid` or `sought` is pointed to when it is out of view.
 */
export function drawLabels(layer, labels, size, covered) {
  const inView = ([left, top, right, bottom]) => left >= 0 && top >= 0 && right <= size[0] && bottom <= size[1];
  const clearOf = (others) => ({ box }) => !others.some((other) => overlap(box, other));
  const ships = labels.filter(({ solid }) => solid).map(({ at, radius }) => around(at, radius * 0.8, radius * 0.8));
  const taken = [...covered];
  layer.replaceChildren();
  for (const label of labels.filter(({ lines }) => lines.length)) {
    if (!inView(around(label.at, 0, 0))) {
      if (label.solid || label.sought) point(layer, label, size);
      continue;
    }
    const free = [...layouts(label)].filter(({ box }) => inView(box)).filter(clearOf(taken));
    const layout = free.find(clearOf(ships)) ?? (label.urgent && free[0]);
    if (!layout) continue;
    // Letters reach a little above and below their lines.
    taken.push(layout.box.map((edge, place) => edge + [0, -3, 0, 3][place]));
    write(layer, label, layout);
  }
}
