// Which part of the table is in view. It follows the action until someone moves it by hand.

import { clamp } from "./shapes.js";

/** The least and most pixels for a ship's length, when the camera chooses. A hex must take a finger. */
const SMALLEST_SHIP = { square: 13, hex: 22 };
const LARGEST_SHIP = 46;
/** The room that is left around the ships, in pixels. A small board cannot spare the most. */
const [MARGIN, MARGIN_SHARE] = [58, 0.13];

export class Camera {
  following = true;
  size = [1, 1];
  /** The middle of the view in board units, and the pixels to each unit. */
  view = [0, 0, 1];
  wanted = this.view;

  constructor(table) {
    this.table = table;
  }

  get scale() {
    return this.view[2];
  }

  get transform() {
    const [left, top] = this.toScreen([0, 0]);
    return `matrix(${this.scale} 0 0 ${-this.scale} ${left} ${top})`;
  }

  toScreen([x, y]) {
    const [[midX, midY, scale], [width, height]] = [this.view, this.size];
    return [width / 2 + (x - midX) * scale, height / 2 - (y - midY) * scale];
  }

  toBoard([left, top]) {
    const [[midX, midY, scale], [width, height]] = [this.view, this.size];
    return [midX + (left - width / 2) / scale, midY - (top - height / 2) / scale];
  }

  get #margin() {
    return Math.min(MARGIN, MARGIN_SHARE * Math.min(...this.size));
  }

  #holding(points, margin = this.#margin) {
    const spans = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.min(...values), Math.max(...values)];
    });
    const scales = spans.map(([low, high], axis) => Math.max(1, this.size[axis] - 2 * margin) / (high - low));
    const scale = Math.min(...scales, LARGEST_SHIP / this.table.token);
    return [...spans.map(([low, high]) => (low + high) / 2), scale];
  }

  get #wholeTable() {
    return this.#holding([[0, 0], [this.table.width, this.table.height]], 10);
  }

  /** Hold all the points, unless ships would be specks; then hold at least those that matter. */
  frame(all, vital) {
    if (!this.following) return;
    this.wanted = all.length + vital.length ? this.#holding([...all, ...vital]) : this.#wholeTable;
    const readable = SMALLEST_SHIP[this.table.grid] / this.table.token;
    if (this.wanted[2] >= readable || !vital.length) return;
    const scale = Math.min(readable, this.#holding(vital)[2]);
    const middle = [0, 1].map((axis) => {
      const values = vital.map((point) => point[axis]);
      const room = (this.size[axis] / 2 - this.#margin) / scale;
      return clamp(this.wanted[axis], Math.max(...values) - room, Math.min(...values) + room);
    });
    this.wanted = [...middle, scale];
  }

  /** Ease towards the wanted view by so much of the way. Returns whether there is further to go. */
  glide(part) {
    const gaps = this.view.map((value, axis) => this.wanted[axis] - value);
    const far = Math.hypot(gaps[0], gaps[1]) * this.scale > 1 || Math.abs(gaps[2]) > this.scale / 400;
    this.view = far && part < 1 ? this.view.map((value, axis) => value + gaps[axis] * part) : this.wanted;
    return this.view !== this.wanted;
  }

  /** Slide the table by so many pixels, and magnify it about a pixel. */
  move([right, down], factor = 1, about = this.size.map((length) => length / 2)) {
    const [x, y] = this.toBoard(about);
    const scale = clamp(this.scale * factor, this.#wholeTable[2] * 0.9, (3 * LARGEST_SHIP) / this.table.token);
    const kept = this.scale / scale;
    this.following = false;
    this.wanted = this.view = [
      clamp(x + (this.view[0] - x) * kept - right / scale, 0, this.table.width),
      clamp(y + (this.view[1] - y) * kept + down / scale, 0, this.table.height),
      scale,
    ];
  }
}
