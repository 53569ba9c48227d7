// What never moves: the table, its stars and grid, and the rocks, beacons and zones on it.

import { ahead, draw, ragged, scatter } from "./shapes.js";

const HEX_ROW = Math.sqrt(3) / 2;
const HEX_SIDE = 1 / Math.sqrt(3);
const SQUARE = 6;

export const hexAt = ([x, y]) => ragged([x, y], Array(6).fill(HEX_SIDE), 30);

function gridLines({ width, height, grid }) {
  let d = "";
  if (grid === "square") {
    for (let x = SQUARE; x < width; x += SQUARE) d += `M${x} 0V${height}`;
    for (let y = SQUARE; y < height; y += SQUARE) d += `M0 ${y}H${width}`;
    return d;
  }
  // Each hex draws three sides, and its neighbours draw the rest.
  const half = `l.5 ${HEX_SIDE / 2}l.5 ${-HEX_SIDE / 2}v${-HEX_SIDE}`;
  for (let row = 0; (row + 1) * HEX_ROW <= height + 0.01; row++) {
    const y = (row + 2 / 3) * HEX_ROW + HEX_SIDE / 2;
    for (let column = 0; column + 1 <= width; column++) d += `M${column + (row % 2) / 2} ${y}${half}`;
  }
  return d;
}

function stars(layer, { width, height }, count, kind) {
  const next = scatter(count);
  const dots = Array.from({ length: count }, () => `M${next() * width} ${next() * height}h.001`);
  draw(layer, "path", { class: `stars ${kind}`, d: dots.join("") });
}

function rock(layer, { x, y, radius }) {
  const next = scatter(x * 31 + y);
  const radii = Array.from({ length: 13 }, () => radius * (0.86 + 0.16 * next()));
  draw(layer, "path", { class: "rock", d: ragged([x, y], radii) });
  for (let crater = 0; crater < 4; crater++) {
    const [cx, cy] = ahead([x, y], 90 * crater + 60 * next(), radius * (0.25 + 0.3 * next()));
    draw(layer, "circle", { class: "crater", cx, cy, r: radius * (0.08 + 0.13 * next()) });
  }
}

export function drawScenery(layer, table) {
  const { width, height, token } = table;
  draw(layer, "rect", { class: "table", width, height });
  stars(layer, table, 220, "faint");
  stars(layer, table, 40, "bright");
  draw(layer, "path", { class: "grid-lines", d: gridLines(table) });
  for (const feature of table.features ?? []) {
    const { kind, x: cx, y: cy, radius: r } = feature;
    if (kind === "obstacle") rock(layer, feature);
    else draw(layer, "circle", { class: "zone", cx, cy, r });
    if (kind === "objective") {
      draw(layer, "path", { class: "beacon", d: ragged([cx, cy], Array(4).fill(token / 4)) });
    }
  }
}
