// The editor's own layer of the board: the marks on pieces, and the grips of the chosen one.

import { ahead, distance, draw, line } from "../../battles/board/shapes.js";
import { faultsOf } from "./pieces.js";

/** In pixels: how near a finger must land, and how large a grip is drawn. */
const [FINGER, GRIP] = [20, 7];

export class Grips {
  constructor(board) {
    this.board = board;
    this.layer = draw(board.world, "g", { class: "grips" });
  }

  #units(pixels) {
    return pixels / this.board.camera.scale;
  }

  /** The grips stand clear of the middle, so that even a small piece can be dragged by a finger. */
  #spots({ centre, reach, heading }) {
    const rim = Math.max(reach, this.#units(1.5 * FINGER));
    const stretchTo = ahead(centre, heading === null ? -45 : heading - 90, rim);
    return heading === null ? { stretchTo } : { stretchTo, faceTowards: ahead(centre, heading, rim + this.#units(GRIP)) };
  }

  /** Give a function that drags the piece by whichever of its grips is at this point, if one is. */
  gripAt(piece, point) {
    const near = ([, spot]) => distance(spot, point) < this.#units(FINGER);
    const [act] = Object.entries(this.#spots(piece)).find(near) ?? [];
    return act && ((to) => piece[act](to));
  }

  /** The smallest piece under a point. */
  pieceAt(pieces, point) {
    const under = pieces.filter(({ centre, reach }) => distance(centre, point) < Math.max(reach, this.#units(FINGER)));
    return under.sort((one, other) => one.reach - other.reach)[0];
  }

  draw(pieces, chosen) {
    this.layer.replaceChildren();
    for (const piece of pieces) {
      const { prefix, centre: [cx, cy], reach: r } = piece;
      const marks = [faultsOf(prefix).length && "faulty", prefix === chosen?.prefix && "chosen"];
      draw(this.layer, "circle", { class: ["piece", ...marks].filter(Boolean).join(" "), "data-piece": prefix, cx, cy, r });
      if (piece.heading !== null) this.#arrow(ahead(piece.centre, piece.heading, r), piece.heading, `facing ${piece.side}`);
    }
    if (!chosen) return;
    const { stretchTo: [x, y], faceTowards } = this.#spots(chosen);
    const half = this.#units(GRIP);
    draw(this.layer, "rect", { class: "grip", "data-grip": "size", x: x - half, y: y - half, width: 2 * half, height: 2 * half });
    if (faceTowards) this.#arrow(faceTowards, chosen.heading, "grip", 1.5);
  }

  #arrow(at, heading, kind, size = 1) {
    const corners = [0, 125, -125].map((turn) => ahead(at, heading + turn, this.#units(GRIP * size)));
    draw(this.layer, "path", { class: kind, d: `${line(corners)}Z` });
  }
}
