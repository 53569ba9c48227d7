// Making elements, and the geometry of paths. A pose is [x, y, heading], as in core/story.py.

export const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function draw(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return parent.appendChild(set(element, attributes));
}

export function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const bearing = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
export const between = (a, b, part) => [0, 1].map((axis) => a[axis] + (b[axis] - a[axis]) * part);
export const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
export const line = (points) => `M${points.map(([x, y]) => `${x} ${y}`).join("L")}`;

export function ahead([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/** A line through the points, with its corners rounded off. */
export function curve(points) {
  const corners = points.slice(1, -1).map((corner, place) => {
    const [before, after] = [points[place], points[place + 2]];
    return `L${between(corner, before, 0.3)}Q${corner.slice(0, 2)} ${between(corner, after, 0.3)}`;
  });
  return `M${points[0].slice(0, 2)}${corners.join("")}L${points.at(-1).slice(0, 2)}`;
}

/** The part of a path that is flown by `progress`, from 0 to 1. */
export function flown(path, progress) {
  const at = progress * (path.length - 1);
  const done = Math.floor(at);
  if (done >= path.length - 1) return path;
  const [from, to, part] = [path[done], path[done + 1], at - done];
  const heading = from[2] + turnBetween(from[2], to[2]) * part;
  return [...path.slice(0, done + 1), [...between(from, to, part), heading]];
}

/** A slice of a circle, in degrees from a pose's nose. Among hexes, it is a slice of a hexagon. */
export function wedge(pose, { start, end, reach }, grid) {
  const rim = [];
  const steps = Math.max(1, Math.ceil((end - start) / 3));
  for (let step = 0; step <= steps; step++) {
    const angle = pose[2] + start + ((end - start) * step) / steps;
    const offFlat = (((((angle % 60) + 60) % 60) - 30) * Math.PI) / 180;
    const length = grid === "hex" ? ((reach + 0.5) * Math.sqrt(3)) / 2 / Math.cos(offFlat) : reach;
    rim.push(ahead(pose, angle, length));
  }
  return `${line(end - start < 360 ? [pose, ...rim] : rim)}Z`;
}

/** A ragged ring, whose radius is given at each of its evenly spaced corners. */
export const ragged = (centre, radii, spin = 0) =>
  `${line(radii.map((radius, corner) => ahead(centre, spin + (360 * corner) / radii.length, radius)))}Z`;

/** Numbers from 0 to 1 that look random, and are the same at every visit. */
export function scatter(seed) {
  let state = Math.floor(Math.abs(seed) * 7919) + 104729;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
