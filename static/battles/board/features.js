// What a mission puts on the table: zones, deployment zones, exits, cargo and terrain.

import { hexesAround } from "./scenery.js";
import { draw, line, ragged } from "./shapes.js";
import { drawTerrain } from "./terrain.js";

const CRATE = "M-1 -1H1V1H-1ZM-1 -1L1 1M1 -1L-1 1";
/** These kinds are what ships make for, so the camera keeps them in view. */
const GOALS = ["zone", "objective", "item", "exit"];

/** A mission's circles cover whole hexes on a hex map. */
function outline(root, { radius, key }, { grid }) {
  if (grid === "hex" && key) return draw(root, "path", { class: "area", d: hexesAround(Math.floor(radius)) });
  return draw(root, "circle", { class: "area", r: radius });
}

function zone(root, feature, table) {
  outline(root, feature, table);
  draw(root, "path", { class: "beacon", d: ragged([0, 0], Array(4).fill(table.token / 4)) });
}

/** A strip along an edge, with arrowheads that point off the table. */
function exit(root, { x, y, width, height }, table) {
  draw(root, "rect", { class: "area", x: -width / 2, y: -height / 2, width, height });
  const upright = height > width;
  const [length, depth] = upright ? [height, width] : [width, height];
  const out = (depth / 4) * Math.sign(upright ? x - table.width / 2 : y - table.height / 2);
  const count = Math.round(length / (2 * table.token));
  const heads = Array.from({ length: count }, (_, number) => {
    const along = length * ((number + 0.5) / count - 0.5);
    const points = [[along - depth / 2, -out], [along, out], [along + depth / 2, -out]];
    return line(upright ? points.map((point) => point.reverse()) : points);
  });
  draw(root, "path", { class: "arrows", d: heads.join("") });
}

const KINDS = {
  zone,
  objective: zone,
  exit,
  deployment: outline,
  item: (root) => draw(root, "path", { class: "crate", d: CRATE }),
  obstacle: (root, feature, table) => drawTerrain(root, "boulder", feature, table.token),
  terrain: (root, feature, table) => (outline(root, feature, table), drawTerrain(root, feature.look, feature, table.token)),
};

export class Features {
  /** Cargo goes in the layer `over` the ships, so that it shows on whoever carries it. */
  constructor(under, over, table) {
    under.replaceChildren();
    over.replaceChildren();
    this.all = (table.features ?? []).map((feature) => {
      const { kind, look = "", side = "", key = "", x, y } = feature;
      const attributes = { class: `feature ${kind} ${look} ${side}`, "data-feature": key, transform: `translate(${x} ${y})` };
      const root = draw(kind === "item" ? over : under, "g", attributes);
      KINDS[kind](root, feature, table);
      return { ...feature, root, at: [x, y] };
    });
  }

  /** Show who holds each zone, and which features are done with, in a scene of the timeline. */
  show({ holders, carrying, dropped, spent }) {
    for (const feature of this.all) {
      const { key, root, x, y } = feature;
      Object.assign(feature, { holder: holders[key], carrier: carrying[key], spent: spent.includes(key), at: dropped[key] ?? [x, y] });
      root.dataset.holder = feature.holder ?? "";
      root.classList.toggle("spent", feature.spent);
    }
  }

  /** Draw each cargo where it lies, or on its carrier. `shipAt(id)` gives a ship's point and length. */
  placeCargo(shipAt, size) {
    for (const { root, carrier, at } of this.all.filter(({ kind }) => kind === "item")) {
      const [[x, y], length] = (carrier && shipAt(carrier)) || [at, 0];
      root.setAttribute("transform", `translate(${x + 0.45 * length} ${y + 0.45 * length}) scale(${size / 5})`);
    }
  }

  get goals() {
    return this.all.filter(({ kind, spent, carrier }) => GOALS.includes(kind) && !spent && !carrier).map(({ at }) => at);
  }

  /** Those that are worth a label now, the most wanted first. Each kind of terrain is named once. */
  named(round, sidesToCome) {
    const namesake = (feature) => this.all.find(({ kind, label }) => kind === "terrain" && label === feature.label);
    const wanted = this.all.filter((feature) => {
      const { kind, key, side, label, spent, carrier } = feature;
      if (kind === "terrain") return label && namesake(feature) === feature;
      if (kind === "deployment" && round) return label && key.startsWith("wave") && sidesToCome.includes(side);
      return label && !spent && !carrier;
    });
    return wanted.sort((one, other) => GOALS.includes(other.kind) - GOALS.includes(one.kind));
  }
}
