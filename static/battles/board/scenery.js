// What never moves: the table, its stars and its grid.

import { ahead, draw, line, ragged, scatter } from "./shapes.js";

const HEX_ROW = Math.sqrt(3) / 2;
const HEX_SIDE = 1 / Math.sqrt(3);
const SQUARE = 6;

export const hexAt = ([x, y]) => ragged([x, y], Array(6).fill(HEX_SIDE), 30);

/** The outline of all the hexes within so many of the one at (0, 0). */
export function hexesAround(reach) {
  const corners = [];
  for (let angle = 0; angle < 360; angle += 60) {
    for (let step = 0; step <= reach; step++) {
      const hex = ahead(ahead([0, 0], angle, reach), angle + 120, step);
      corners.push(ahead(hex, angle + 30, HEX_SIDE));
      if (step < reach) corners.push(ahead(hex, angle + 90, HEX_SIDE));
    }
  }
  return `${line(corners)}Z`;
}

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

export function drawScenery(layer, table) {
  layer.replaceChildren();
  draw(layer, "rect", { class: "table", width: table.width, height: table.height });
  stars(layer, table, 220, "faint");
  stars(layer, table, 40, "bright");
  draw(layer, "path", { class: "grid-lines", d: gridLines(table) });
}
