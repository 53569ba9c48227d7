// A layer for things that are planned or asked about rather than done. It takes board units.

import { hexAt } from "./scenery.js";
import { draw, line, wedge } from "./shapes.js";
import { onPose, picture } from "./token.js";

export class Overlay {
  /** By ship, a few words to put under its name. */
  notes = new Map();
  /** By ship, its chance to hit the place where a move would end. */
  threats = new Map();
  #ghosts = [];

  constructor(board, under, over) {
    Object.assign(this, { board, under, over });
  }

  clear() {
    this.under.replaceChildren();
    this.over.replaceChildren();
    [this.notes, this.threats, this.#ghosts] = [new Map(), new Map(), []];
    this.board.repaint();
  }

  /** Any SVG shape, under the ships. */
  shape(tag, attributes) {
    return draw(this.under, tag, attributes);
  }

  /** A course, with a dot at each joint. */
  path(poses, kind = "") {
    this.shape("path", { class: `course ${kind}`, d: line(poses) });
    this.shape("path", { class: `joints ${kind}`, d: poses.map(([x, y]) => `M${x} ${y}h.001`).join("") });
  }

  /** The outline of a ship, where it would be. */
  ghost(id, pose, kind = "") {
    const { shape, side, picture: counter } = this.board.ships.get(id);
    const root = draw(this.over, "g", { class: `ghost ${side} ${kind}` });
    draw(root, "circle", { r: 60 });
    if (counter) picture(root, counter, 0, 54);
    draw(root, "path", { d: `${counter ? "" : this.board.shapes[shape].hull}M0 -76L9 -62H-9Z` });
    this.#ghosts.push({ id, pose, root });
    this.resize();
    this.board.repaint();
  }

  /** A ship's weapons, from where it is or from where it would be. */
  arcs(id, pose = this.board.poseOf(id), arcs = this.board.ships.get(id).arcs) {
    const { side } = this.board.ships.get(id);
    for (const arc of arcs) this.shape("path", { class: `arc ${side}`, d: wedge(pose, arc, this.board.table.grid) });
  }

  /** Where a ship may go: so many degrees either side of a pose, and so far. */
  sector(pose, turn, reach) {
    this.shape("path", { class: "allowed", d: wedge(pose, { start: -turn, end: turn, reach }) });
  }

  /** Places that can be reached: hexes on a hex map, and dots on any other. */
  spots(points) {
    const hexes = this.board.table.grid === "hex";
    const d = points.map((point) => (hexes ? hexAt(point) : `M${point[0]} ${point[1]}h.001`)).join("");
    this.shape("path", { class: hexes ? "allowed" : "dots", d });
  }

  /** A line of fire. */
  sight(from, to, kind = "") {
    this.shape("path", { class: `sight ${kind}`, d: line([from, to]) });
  }

  /** An enemy that could shoot at a place. */
  threat({ ship, chance, imminent }, place) {
    this.sight(this.board.poseOf(ship), place, imminent ? "threat" : "threat later");
    this.threats.set(ship, `⚠ ${chance}`);
  }

  note(id, words) {
    this.notes.set(id, words);
    this.board.repaint();
  }

  /** Keep the ghosts the size of their ships. Returns each one's point and length. */
  resize() {
    return this.#ghosts.map(({ id, pose, root }) => {
      root.setAttribute("transform", onPose(pose, this.board.lengthOf(id)));
      return [pose, this.board.lengthOf(id)];
    });
  }
}
