// Draws one moment of a battle. It knows shapes (see battles/engine/core/story.py) and no rules.

const HEX_ROW = Math.sqrt(3) / 2;

function draw(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// The rules have y upwards and SVG has it downwards, so every y is negated.
const points = (path) => path.map(([x, y]) => `${x},${-y}`).join(" ");

function gridLines({ width, height, grid }) {
  let d = "";
  if (grid === "square") {
    for (let x = 6; x < width; x += 6) d += `M${x} 0V${-height}`;
    for (let y = 6; y < height; y += 6) d += `M0 ${-y}H${width}`;
    return d;
  }
  const side = 1 / Math.sqrt(3);
  const hex = `l.5 ${side / 2}v${side}l-.5 ${side / 2}l-.5 ${-side / 2}v${-side}z`;
  for (let row = 0; (row + 1) * HEX_ROW <= height + 0.01; row++) {
    const top = -(row + 2 / 3) * HEX_ROW - side;
    for (let column = 0; column + 1 <= width; column++) d += `M${column + 0.5 + (row % 2) / 2} ${top}${hex}`;
  }
  return d;
}

/** The part of a path that is flown by `progress`, from 0 to 1. */
function flown(path, progress) {
  const at = progress * (path.length - 1);
  const done = Math.floor(at);
  if (done >= path.length - 1) return path;
  const [from, to, part] = [path[done], path[done + 1], at - done];
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  const between = (axis) => from[axis] + (to[axis] - from[axis]) * part;
  return [...path.slice(0, done + 1), [between(0), between(1), from[2] + turn * part]];
}

export class Board {
  constructor(svg, { board, beats, ships, shapes }) {
    Object.assign(this, { svg, board, beats });
    draw(svg, "rect", { class: "table", y: -board.height, width: board.width, height: board.height });
    draw(svg, "path", { class: "lines", d: gridLines(board) });
    for (const { kind, x, y, radius, label } of board.features ?? []) {
      draw(svg, "circle", { class: kind, cx: x, cy: -y, r: radius });
      const words = draw(svg, "g", { transform: `translate(${x} ${-y}) scale(${board.token / 100})` });
      draw(words, "text", { y: 14, "font-size": 42 }).textContent = label ?? "";
    }
    this.trails = draw(svg, "g");
    this.tokens = new Map(ships.map((ship) => [ship.id, this.#token(ship, shapes[ship.shape])]));
    this.effects = draw(svg, "g");
  }

  #token({ side, name, colours }, shape) {
    const root = draw(this.svg, "g", { class: side });
    const wreck = draw(root, "path", { class: "wreck", d: "M-22 -22L22 22M-22 22L22 -22" });
    const live = draw(root, "g");
    draw(live, "circle", { class: "base", r: 58 });
    const body = draw(live, "g");
    draw(body, "path", { class: "hull", d: shape.hull, fill: colours[0] });
    draw(body, "path", { d: shape.trim, fill: colours[1] });
    const label = draw(live, "text", { y: -72 });
    const tag = draw(live, "text", { y: 82, dy: "1em" });
    label.textContent = name.length > 14 ? `${name.slice(0, 13)}…` : name;
    return { side, root, wreck, live, body, tag, bar: draw(live, "g") };
  }

  /** Redraw what changes only from one beat to the next. */
  turnTo(index, states) {
    const beat = this.beats[index];
    const over = index === this.beats.length - 1;
    this.trails.replaceChildren();
    this.beats.slice(0, index + 1).forEach((past) => {
      const opacity = over ? 0.45 : 0.85 - 0.3 * ((beat.round ?? 0) - (past.round ?? 0));
      if (!past.path || opacity <= 0) return;
      const style = `trail ${this.tokens.get(past.ship).side}${past.boosted ? " boosted" : ""}`;
      draw(this.trails, "polyline", { class: style, opacity, points: points(past.path) });
    });
    for (const [id, token] of this.tokens) {
      const { pose, gone, gauges, tag } = states.get(id);
      token.root.classList.toggle("acting", id === beat.ship);
      token.live.setAttribute("display", pose && !gone ? "inline" : "none");
      token.wreck.setAttribute("display", gone === "destroyed" ? "inline" : "none");
      token.tag.textContent = tag;
      this.#bar(token.bar, gauges);
    }
  }

  #bar(bar, gauges) {
    bar.replaceChildren();
    const width = 116 / gauges.length;
    gauges.forEach(([, value, most], place) => {
      const box = { x: -58 + place * width + 2, y: 66, height: 12 };
      draw(bar, "rect", { ...box, class: "whole", width: width - 4 });
      draw(bar, "rect", { ...box, class: "harm", width: (width - 4) * Math.min(1, value / (most || 1)) });
    });
  }

  /** Draw the beat at `progress`, from 0 to 1. */
  animate(index, states, progress) {
    const beat = this.beats[index];
    const poses = new Map([...states].map(([id, { pose }]) => [id, pose]));
    if (beat.path) {
      const path = flown(beat.path, progress);
      poses.set(beat.ship, path.at(-1));
      this.trails.lastChild.setAttribute("points", points(path));
    }
    for (const [id, pose] of poses) {
      if (!pose) continue;
      const { root, body } = this.tokens.get(id);
      root.setAttribute("transform", `translate(${pose[0]} ${-pose[1]}) scale(${this.board.token / 100})`);
      body.setAttribute("transform", `rotate(${90 - pose[2]})`);
    }
    this.effects.replaceChildren();
    const [from, to] = [poses.get(beat.ship), poses.get(beat.shot?.target)];
    if (from && to) this.#shot(beat.shot, from, to, progress);
    if (from && beat.leaves === "destroyed") this.#blast(from, 1.2 * progress);
  }

  #shot({ hit, style = "gun" }, from, to, progress) {
    const reach = Math.min(1, progress * 1.8);
    const [x2, y2] = [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * reach);
    const line = { x1: from[0], y1: -from[1], x2, y2: -y2 };
    draw(this.effects, "line", { ...line, class: `shot ${style}${hit ? " hit" : ""}` });
    if (hit && style !== "scan" && reach === 1) this.#blast(to, 0.6 * progress);
  }

  #blast([x, y], size) {
    draw(this.effects, "circle", { class: "blast", cx: x, cy: -y, r: this.board.token * size });
  }

  /** The view box that holds these poses with room to spare, or the whole table for none. */
  frame(poses) {
    const { width, height, token } = this.board;
    if (!poses.length) return [-token, -height - token, width + 2 * token, height + 2 * token];
    const span = (values) => {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const size = Math.max(high - low + 4 * token, 11 * token);
      return [(low + high - size) / 2, size];
    };
    const [[x, w], [y, h]] = [span(poses.map((p) => p[0])), span(poses.map((p) => -p[1]))];
    return [x, y, w, h];
  }

  look(box) {
    this.svg.setAttribute("viewBox", box.join(" "));
    // Names stay the same size on the screen, however far the view is zoomed.
    const pixels = Math.min(this.svg.clientWidth / box[2], this.svg.clientHeight / box[3]);
    this.svg.setAttribute("font-size", (11 * 100) / (pixels * this.board.token || 1));
  }
}
