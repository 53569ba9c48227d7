// The art of each look of terrain. Each is drawn about (0, 0) with a radius of 1, and then scaled.
// `next` gives numbers from 0 to 1 that are the same at every visit, and `count` grows with its size.

import { ahead, draw, line, ragged, scatter } from "./shapes.js";

const CENTRE = [0, 0];
const [FEWEST, MOST] = [3, 30];
const times = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const circle = (layer, kind, [cx, cy], r) => draw(layer, "circle", { class: kind, cx, cy, r });

/** So many points, spread evenly over a disc as a sunflower's seeds are. */
function strewn(count, reach, next) {
  const spin = 360 * next();
  return times(count, (number) => ahead(CENTRE, spin + 137.5 * number + 20 * next(), reach * Math.sqrt((number + 0.3) / count)));
}

function boulder(layer, next, count, centre = CENTRE, radius = 1) {
  draw(layer, "path", { class: "rock", d: ragged(centre, times(11, () => radius * (0.82 + 0.2 * next())), 30 * next()) });
  times(3, (number) => {
    const place = ahead(centre, 120 * number + 70 * next(), radius * (0.25 + 0.3 * next()));
    circle(layer, "crater", place, radius * (0.1 + 0.13 * next()));
  });
}

function rocks(layer, next, count) {
  const size = 0.72 / Math.sqrt(count);
  for (const point of strewn(count, 0.95 - size / 2, next)) boulder(layer, next, count, point, size * (0.55 + 0.45 * next()));
}

function cloud(layer, next) {
  for (const point of strewn(16, 0.62, next)) circle(layer, "puff", point, 0.26 + 0.14 * next());
}

function mines(layer, next, count) {
  const size = 0.24 / Math.sqrt(count);
  for (const point of strewn(count, 0.85, next)) {
    const spikes = times(4, (number) => line([-1, 1].map((way) => ahead(point, 45 * number, 1.75 * size * way))));
    draw(layer, "path", { class: "spikes", d: spikes.join("") });
    circle(layer, "mine", point, size);
  }
}

const LOOKS = { boulder, rocks, cloud, mines };

/** `token` is the length of a ship, which sets how large each rock or mine is. */
export function drawTerrain(layer, look, { x, y, radius }, token) {
  const count = Math.max(FEWEST, Math.min(MOST, Math.round((2 * radius * radius) / token)));
  LOOKS[look]?.(draw(layer, "g", { transform: `scale(${radius})` }), scatter(x * 31 + y), count);
}
