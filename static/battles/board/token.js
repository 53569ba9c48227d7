// One ship on the board, painted as on its card: bare metal, livery, and one side in shadow.

import { draw, set } from "./shapes.js";

const LIVERY = "M0 -8L60 30V44L0 6L-60 44V30ZM-60 -37H60V-32H-60Z";
const CRACK = "M-60 -9L-14 -2L-5 -12L4 5L13 -4L60 8";
const DEBRIS = "M-46 -26l9 3l-6 7ZM38 -34l8 8l-11 1ZM44 34l-9 6l1 -10ZM-34 42l-3 -9l9 4Z";
const RING = 60;
const BRACKETS = "M-68 -40V-68H-40M40 -68H68V-40M68 40V68H40M-40 68H-68V40";

/** Art points up and is 100 long, so this lays it on a pose at a length in board units. */
export const onPose = ([x, y, heading], length) =>
  `translate(${x} ${y}) rotate(${heading + 90}) scale(${length / 100})`;

/** How much of a ship is knocked out, from 0 to 1. */
export function harmOf(gauges) {
  const total = (column) => gauges.reduce((sum, gauge) => sum + gauge[column], 0);
  return total(1) / (total(2) || 1);
}

/** A player's round picture, so far towards the stern. The board's y runs upwards, which would mirror it. */
export function picture(layer, href, astern, radius) {
  const box = { x: -radius, y: astern - radius, width: 2 * radius, height: 2 * radius };
  draw(layer, "image", { ...box, href, transform: "scale(-1 1)" });
}

export class Token {
  constructor(layer, ship, shape) {
    this.ship = ship;
    this.root = draw(layer, "g", { class: `ship ${ship.side}`, "data-ship": ship.id });
    this.root.style.setProperty("--band", ship.colours[0]);
    this.root.style.setProperty("--glow", ship.colours[1]);
    draw(this.root, "circle", { class: "base", r: RING });
    draw(this.root, "circle", { class: "halo", r: RING + 16 });
    if (ship.mark) draw(this.root, "path", { class: "mark", d: BRACKETS });
    draw(this.root, "path", { class: "nose", d: "M0 -76L9 -62H-9Z" });
    this.harm = draw(this.root, "circle", { class: "harm", r: RING, pathLength: 1, transform: "rotate(-90)" });
    draw(this.root, "path", { class: "flame", d: "M-9 42Q0 110 9 42Z" });
    const body = draw(this.root, "g", { class: "body" });
    if (ship.picture) picture(body, ship.picture, 0, 54);
    else this.#paint(body, shape);
    if (ship.emblem) {
      const badge = draw(this.root, "g", { class: "badge-of-faction" });
      draw(badge, "circle", { cy: RING, r: 23 });
      picture(badge, ship.emblem, RING, 21);
    }
    draw(this.root, "path", { class: "debris", d: DEBRIS });
  }

  #paint(body, { hull, trim }) {
    const id = `hull-of-${this.ship.id}`;
    draw(draw(body, "clipPath", { id }), "path", { d: hull });
    draw(body, "path", { class: "metal", d: hull });
    const panels = draw(body, "g", { "clip-path": `url(#${id})` });
    draw(panels, "path", { class: "paint", d: LIVERY });
    draw(panels, "path", { class: "spine", d: hull, transform: "translate(0 3) scale(.55 .8)" });
    draw(panels, "path", { class: "shade", d: "M0 -60H60V60H0Z" });
    draw(body, "path", { class: "trim", d: trim });
    draw(body, "path", { class: "crack", d: CRACK, "clip-path": `url(#${id})` });
  }

  /** Show what changes only from one beat to the next. */
  wear({ gauges }) {
    const harm = harmOf(gauges);
    set(this.harm, { "stroke-dasharray": `${harm} 1`, "stroke-dashoffset": (harm - 1) / 2 });
  }

  /** `looks` are class names, each on or off: acting, flying, wreck, gone. */
  place(pose, length, looks) {
    for (const [name, on] of Object.entries(looks)) this.root.classList.toggle(name, Boolean(on));
    if (pose) this.root.setAttribute("transform", onPose(pose, length));
  }
}
