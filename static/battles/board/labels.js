// Words on the board. They keep their size at any zoom, and give way rather than overprint.

import { bearing, clamp, draw, set } from "./shapes.js";

const [LINE, LONGEST] = [13, 16];
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const around = ([x, y], across, down) => [x - across, y - down, x + across, y + down];

export const shortened = (name) => (name.length > LONGEST ? `${name.slice(0, LONGEST - 1)}…` : name);

/** Where a label may go: under its subject, over it, beside it, then further off. */
function* places([x, y], radius, across, down) {
  for (const gap of [2, LINE + 4]) {
    const [aside, off] = [radius + across + gap, radius + down + gap];
    yield* [[x, y + off], [x, y - off], [x + aside, y], [x - aside, y]];
    for (const way of [1, -1]) yield* [[x + way * aside * 0.8, y + off * 0.8], [x + way * aside * 0.8, y - off * 0.8]];
  }
}

function write(layer, { lines, kind }, [x, y]) {
  const text = draw(layer, "text", { class: kind, y: y - (LINE * lines.length) / 2 - 3 });
  for (const words of lines) draw(text, "tspan", { x, dy: LINE }).textContent = words;
}

/** An arrowhead at the edge, for a ship that is out of view. */
function point(layer, { at, kind }, size) {
  const [x, y] = at.map((value, axis) => clamp(value, 7, size[axis] - 7));
  const arrow = draw(layer, "path", { class: `pointer ${kind}`, d: "M5 0L-5 5V-5Z" });
  set(arrow, { transform: `translate(${x} ${y}) rotate(${bearing([x, y], at)})` });
}

/**
 * Each label is {at, radius, lines, kind, solid, urgent} in pixels, the most wanted first. One that
 * finds no room is left out. `solid` marks a ship, which only an `urgent` label may cover.
 */
export function drawLabels(layer, labels, size, covered) {
  const inView = ([left, top, right, bottom]) => left >= 0 && top >= 0 && right <= size[0] && bottom <= size[1];
  const clearOf = (others) => (box) => !others.some((other) => overlap(box, other));
  const ships = labels.filter(({ solid }) => solid).map(({ at, radius }) => around(at, radius * 0.8, radius * 0.8));
  const taken = [...covered];
  layer.replaceChildren();
  for (const label of labels.filter(({ lines }) => lines.length)) {
    if (!inView(around(label.at, 0, 0))) {
      if (label.solid) point(layer, label, size);
      continue;
    }
    const across = Math.max(...label.lines.map((words) => ruler.measureText(words).width)) / 2 + 2;
    const down = (LINE * label.lines.length) / 2;
    const boxes = [...places(label.at, label.radius, across, down)].map((place) => around(place, across, down));
    const free = boxes.filter(inView).filter(clearOf(taken));
    const box = free.find(clearOf(ships)) ?? (label.urgent && free[0]);
    if (!box) continue;
    taken.push(box);
    write(layer, label, [box[0] + across, box[1] + down]);
  }
}
