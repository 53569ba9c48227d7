// Shots, hits and explosions. Each ends on a picture that tells the outcome without the motion.

import { shortened } from "./labels.js";
import { ahead, bearing, between, clamp, distance, draw, line, ragged, scatter } from "./shapes.js";

/** The part of a beat that a shot spends in flight. */
const FLIGHT = 0.5;

function burst(layer, centre, radius, spikes) {
  const next = scatter(centre[0] + centre[1]);
  const radii = Array.from({ length: 2 * spikes }, (_, corner) => (corner % 2 ? 0.4 : 0.7 + 0.3 * next()));
  draw(layer, "path", { class: "burst", d: ragged(centre, radii.map((part) => part * radius)) });
  draw(layer, "path", { class: "burst core", d: ragged(centre, radii.map((part) => (part * radius) / 2)) });
}

const ring = (layer, [cx, cy], r, kind) => draw(layer, "circle", { class: `ring ${kind}`, cx, cy, r });

export function drawShot(layer, { hit, style = "gun" }, from, to, length, progress) {
  const [aim, range] = [bearing(from, to), distance(from, to)];
  const start = ahead(from, aim, Math.min(length * 0.5, range / 2));
  const wide = ahead(ahead(to, aim + 90, length * 0.75), aim, length * 1.2);
  const end = hit ? ahead(to, aim, -Math.min(length * 0.25, range / 2)) : wide;
  const head = between(start, end, Math.min(1, progress / FLIGHT));
  const kind = `shot ${style} ${hit ? "hit" : "miss"}`;
  if (hit && style !== "scan") draw(layer, "path", { class: `${kind} halo`, d: line([start, head]) });
  draw(layer, "path", { class: kind, d: line([start, head]) });
  const after = clamp((progress - FLIGHT) / 0.25, 0, 1);
  if (!after) draw(layer, "circle", { class: "burst core", cx: head[0], cy: head[1], r: length / 12 });
  else if (style === "scan") ring(layer, to, length * (1.4 - 0.6 * after), "scan");
  else if (hit) burst(layer, end, length * 0.5 * after, 7);
}

export function drawHarm(layer, at, length, progress) {
  ring(layer, at, length * (0.6 + 0.25 * Math.min(1, progress * 3)), "harmed");
}

/** Rings that close on a ship, as it arrives or does something of its own. */
export function drawFlourish(layer, at, length, progress) {
  for (const reach of [1.2, 2.4]) ring(layer, at, length * (0.65 + reach * (0.1 + 0.9 * (1 - progress) ** 2)), "flourish");
}

export function drawExplosion(layer, at, length, progress) {
  const swell = 1 - (1 - progress) ** 3;
  ring(layer, at, length * swell, "shock");
  // The fireball flares, then sinks to leave the wreck in view.
  burst(layer, at, length * (0.42 * swell + 0.8 * Math.sin(Math.PI * progress)), 11);
}

/** One word for what the beat did, and the ship to put it beside. */
export function callout(beat, { harmed, arrivals }, progress) {
  if (arrivals.length) return { ship: arrivals[0], word: "arrives", kind: "escaped" };
  if (beat.ability) return { ship: beat.ship, word: shortened(beat.ability), kind: "ability" };
  if (beat.leaves) return { ship: beat.ship, word: beat.leaves, kind: beat.leaves };
  if (harmed) return { ship: beat.ship, word: "damaged", kind: "destroyed" };
  if (!beat.shot || progress < FLIGHT) return undefined;
  const word = beat.shot.style === "scan" ? "locked" : beat.shot.hit ? "hit" : "miss";
  return { ship: beat.shot.target, word, kind: word };
}
