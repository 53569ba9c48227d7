// What stands on the table: a row of the form, seen as a circle in board units.

import { ahead, bearing, clamp, distance } from "../../battles/board/shapes.js";
import { Row } from "./rows.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
export const kit = read("kit");
/** What the server made of the form, when it last saw it. */
export const server = { refresh: () => Object.assign(server, read("drawn")) };
server.refresh();
export const faultsOf = (prefix) => server.faults.filter(({ row }) => row === prefix).map(({ sentence }) => sentence);

const HEX_ROW = Math.sqrt(3) / 2;
/** Each grid has the step of its places, and converts between them and board units. */
const GRIDS = {
  square: { step: 0.5, rim: 0, toBoard: (place) => place, fromBoard: (point) => point },
  hex: {
    step: 1,
    rim: 0.5,
    toBoard: ([column, row]) => [column + 0.5 + (Math.abs(row) % 2) / 2, (row + 2 / 3) * HEX_ROW],
    fromBoard([x, y]) {
      const row = Math.round(y / HEX_ROW - 2 / 3);
      return [x - 0.5 - (Math.abs(row) % 2) / 2, row];
    },
  },
};
const grid = GRIDS[kit.grid];
const snapped = (value, step = grid.step) => Math.round(value / step) * step;
const sentenceCase = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

export function sideName(side) {
  const { value, placeholder } = document.getElementById(`id_${side}-name`);
  return value.trim() || placeholder;
}

export class Piece {
  constructor(row) {
    Object.assign(this, { row, prefix: row.prefix, list: row.list });
  }

  static all() {
    return Row.all("#pieces .row").map((row) => new Piece(row));
  }

  get side() {
    return this.row.side ?? this.row.text("side");
  }

  get place() {
    return [this.row.number("x"), this.row.number("y")];
  }

  get centre() {
    return grid.toBoard(this.place);
  }

  get reach() {
    return Math.max(0.1, this.row.number("radius") + grid.rim);
  }

  /** Only what ships come on at has a heading. */
  get heading() {
    return this.row.field("heading") ? this.row.number("heading") : null;
  }

  /** The ship that stands for a group on the board, once the server has seen the group. */
  get token() {
    return server.table.ships[server.groups.indexOf(this.prefix)];
  }

  get layout() {
    return Object.fromEntries(["x", "y", "radius", "heading"].map((name) => [name, this.row.text(name)]));
  }

  get name() {
    const { row } = this;
    const names = {
      start: () => sideName(this.side),
      zones: () => row.text("name") || sentenceCase(row.text("key")),
      terrain: () => kit.terrain[row.text("kind")]?.name ?? row.text("kind"),
      waves: () => `Round ${row.text("round")}`,
      ships: () => row.text("name") || (this.token?.design ?? "Ships"),
    };
    return names[this.list]();
  }

  /** A feature of the board, as in core/story.py. */
  get feature() {
    const [x, y] = this.centre;
    const kind = { zones: "zone", terrain: "terrain" }[this.list] ?? "deployment";
    const label = this.token ? "" : this.name;
    const look = kit.terrain[this.row.text("kind")]?.look ?? "";
    return { kind, key: this.prefix, x, y, radius: this.reach, side: this.side, look, label };
  }

  /** Where ships come on, the whole circle is kept on the table. */
  #put(place) {
    const margin = this.heading === null ? 0 : this.row.number("radius");
    const [x, y] = place.map((value, axis) => clamp(snapped(value), margin, server.furthest[axis] - margin));
    this.row.set({ x, y });
  }

  moveTo(point) {
    this.#put(grid.fromBoard(point));
  }

  step(way) {
    this.#put(this.place.map((value, axis) => value + way[axis] * grid.step));
  }

  #resize(radius) {
    const least = ["start", "waves"].includes(this.list) ? kit.leastStart : kit.radii[0];
    this.row.set({ radius: clamp(snapped(radius), least, kit.radii[1]) });
  }

  stretchTo(point) {
    this.#resize(distance(point, this.centre) - grid.rim);
  }

  grow(steps) {
    this.#resize(this.row.number("radius") + steps * grid.step);
  }

  #face(heading) {
    this.row.set({ heading: (snapped(heading, kit.headingStep) + 360) % 360 });
  }

  faceTowards(point) {
    this.#face(bearing(this.centre, point));
  }

  turn(steps) {
    this.#face(this.heading + steps * kit.headingStep);
  }

  /** Move it to the clear spot that is nearest to a point. On a full table, any spot will do. */
  settleNear(point) {
    const others = Piece.all().filter(({ prefix }) => prefix !== this.prefix).map(({ centre, reach }) => ({ centre, reach }));
    for (let attempt = 0; attempt < 300; attempt++) {
      this.moveTo(ahead(point, 137.5 * attempt, 1.2 * Math.sqrt(attempt)));
      const { centre, reach } = this;
      if (others.every((other) => distance(centre, other.centre) >= reach + other.reach)) return;
    }
    this.moveTo(point);
  }
}
