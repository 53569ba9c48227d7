// The board of a replay or a match. It knows shapes (see battles/engine/core/story.py) and no rules.
// Its frame is templates/battles/board.html, and its input is `battles.presentation.table_input`.

import { Camera } from "./camera.js";
import { cardParts } from "./card.js";
import { callout, drawExplosion, drawFlourish, drawHarm, drawShot } from "./effects.js";
import { Features } from "./features.js";
import { watchGestures } from "./gestures.js";
import { drawLabels, shortened } from "./labels.js";
import { Overlay } from "./overlay.js";
import { drawScenery } from "./scenery.js";
import { calm, curve, distance, draw, flown, line } from "./shapes.js";
import { unstacked } from "./stacks.js";
import { Timeline } from "./timeline.js";
import { harmOf, Token } from "./token.js";

/** In pixels: the shortest that an ordinary ship is drawn, and how near a finger must land. */
const [SHORTEST, FINGER] = [25, 26];
/** A tag of more letters than this is left off an idle ship, unless the board is so many pixels wide. */
const [SHORT_TAG, WIDE] = [12, 600];
/** A ship within so many ships' lengths of a choice is kept in view. */
const NEARBY = 7;

export class Board {
  index = -1;
  progress = 1;
  /**
   * What a control makes of the pointer and the keys, in board units. Each part is optional:
   * `tap(point, shipId)` returns true if it used the tap; `grabs(point)` says whether a drag from
   * there goes to `drag(point)`, until `release()`; `nudge([right, up])` gets the arrow keys, and `enter()` Enter.
   */
  input = {};
  /** A match sets this to give a ship's whole card, by its id. */
  cardOf = () => undefined;
  /** Where each ship in play was last drawn, which is beside its true place if it is in a stack. */
  #drawn = new Map();
  /** Points to keep in view, in place of the current beat's. */
  #focus;
  #studied;
  #dragging = false;
  #frameDue = false;
  #layers;

  constructor(frame, input) {
    Object.assign(this, { frame, svg: frame.querySelector("svg"), camera: new Camera(input.board) });
    this.world = draw(this.svg, "g", { "aria-hidden": true });
    const layer = () => draw(this.world, "g");
    const [scenery, features, trails, arcs, plans, fleet, cargo, ghosts, effects] = Array.from({ length: 9 }, layer);
    this.#layers = { scenery, features, fleet, cargo };
    Object.assign(this, { trails, effects, words: draw(this.svg, "g", { "aria-hidden": true }) });
    effects.classList.add("effects");
    this.arcs = new Overlay(this, arcs, arcs);
    this.overlay = new Overlay(this, plans, ghosts);
    this.setTable(input);
    this.#listen();
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.svg);
  }

  /** Lay the table afresh, and leave the camera alone. Ships with `places` stand there from the start. */
  setTable({ board, ships = [], shapes = {}, places = {} }) {
    const { scenery, features, fleet, cargo } = this.#layers;
    Object.assign(this, { shapes, table: board, index: -1, ships: new Map(ships.map((ship) => [ship.id, ship])) });
    this.camera.table = board;
    this.timeline = new Timeline([...this.ships.keys()], places);
    drawScenery(scenery, board);
    this.features = new Features(features, cargo, board);
    fleet.replaceChildren();
    this.tethers = draw(fleet, "path", { class: "tethers" });
    this.tokens = new Map(ships.map((ship) => [ship.id, new Token(fleet, ship, shapes[ship.shape])]));
    this.repaint();
  }

  /** How the mission stands at the beat that is showing. */
  get scene() {
    return this.timeline.sceneAt(this.index);
  }

  get beat() {
    return this.timeline.beats[this.index] ?? {};
  }

  get states() {
    return this.timeline.statesAt(this.index);
  }

  poseOf(id) {
    const moving = id === this.beat.ship && this.beat.path;
    return moving ? flown(moving, this.progress).at(-1) : this.states.get(id)?.pose;
  }

  /** How long a ship is drawn, in board units. */
  lengthOf(id) {
    return Math.max(this.table.token, SHORTEST / this.camera.scale) * this.ships.get(id).size;
  }

  /** Turn to a beat of the timeline, and to so much of it, from 0 to 1. */
  show(index, progress = 1) {
    Object.assign(this, { index, progress });
    for (const [id, token] of this.tokens) token.wear(this.states.get(id));
    this.features.show(this.scene);
    this.#drawTrails();
    this.#study(this.#studied);
    this.#aim();
  }

  advance(progress) {
    this.progress = progress;
    this.repaint();
  }

  /** Keep these points in view, or go back to following the beats if there are none. */
  lookAt(points) {
    this.#focus = points;
    this.#aim();
  }

  /** Take the camera back from whoever moved it by hand. */
  follow() {
    this.camera.following = true;
    this.#aim();
  }

  /** Ring the ships that can be picked. */
  offer(ids, chosen) {
    for (const [id, { root }] of this.tokens) {
      root.classList.toggle("offered", ids.includes(id));
      root.classList.toggle("chosen", id === chosen);
    }
  }

  /** Draw in the next frame, however often it is asked for before then. */
  repaint() {
    if (this.#frameDue) return;
    this.#frameDue = true;
    const asked = performance.now();
    requestAnimationFrame((now) => {
      this.#frameDue = false;
      const part = calm ? 1 : Math.max(16, now - asked) / 260;
      if (!this.#dragging && this.camera.glide(part)) this.repaint();
      this.#paint();
    });
  }

  get #inPlay() {
    return [...this.states].filter(([, { pose, gone }]) => pose && !gone).map(([id]) => id);
  }

  #aim() {
    const { ship, shot, path = [] } = this.beat;
    const acting = [ship, shot?.target].map((id) => this.states.get(id)?.pose).filter(Boolean);
    const matter = this.#focus?.length ? this.#shipsAbout(this.#focus) : this.#inPlay;
    // Before anything has happened there is only the mission to look at, so the whole table is shown.
    const all = this.index < 0 ? [] : [...matter.map((id) => this.states.get(id).pose), ...this.#goalsInView()];
    this.camera.frame(all, this.#focus ?? [...acting, ...path]);
    this.repaint();
  }

  /** A choice needs only the nearest of the places that the mission is fought for. */
  #goalsInView() {
    const [from] = this.#focus ?? [];
    const { goals } = this.features;
    return from ? goals.sort((one, other) => distance(from, one) - distance(from, other)).slice(0, 1) : goals;
  }

  /** The ships that matter to a choice: those near these points, and each side's nearest. */
  #shipsAbout(points) {
    const gaps = new Map(this.#inPlay.map((id) => [id, Math.min(...points.map((point) => distance(point, this.states.get(id).pose)))]));
    const ids = [...gaps.keys()].sort((one, other) => gaps.get(one) - gaps.get(other));
    const nearest = ["a", "b"].map((side) => ids.find((id) => this.ships.get(id).side === side));
    return ids.filter((id) => gaps.get(id) < NEARBY * this.table.token || nearest.includes(id));
  }

  #measure() {
    const box = this.svg.getBoundingClientRect();
    if (!box.width) return;
    this.camera.size = [box.width, box.height];
    const tools = this.frame.querySelector(".board-tools").getBoundingClientRect();
    this.covered = [[tools.left - box.left, tools.top - box.top, tools.right - box.left, tools.bottom - box.top]];
    this.#aim();
    this.camera.glide(1);
  }

  #drawTrails() {
    this.trails.replaceChildren();
    for (const past of this.timeline.beats.slice(0, this.index + 1)) {
      const opacity = 0.7 - 0.28 * ((this.beat.round ?? 0) - (past.round ?? 0));
      if (!past.path || opacity <= 0) continue;
      const kind = `trail ${this.ships.get(past.ship).side} ${past.boosted ? "boosted" : ""}`;
      draw(this.trails, "path", { class: kind, opacity, d: curve(past.path) });
    }
  }

  #paint() {
    const { beat, progress } = this;
    this.frame.classList.toggle("by-hand", !this.camera.following);
    this.world.setAttribute("transform", this.camera.transform);
    if (beat.path) this.trails.lastChild?.setAttribute("d", curve(flown(beat.path, progress)));
    this.#unstack();
    for (const [id, token] of this.tokens) {
      const [{ pose, gone }, acting] = [this.states.get(id), id === beat.ship];
      const flying = acting && beat.path && progress < 1;
      const looks = { acting, flying, wreck: gone === "destroyed", gone: !pose || (gone === "escaped" && !acting) };
      token.place(this.#drawnAt(id), this.lengthOf(id), looks);
    }
    const shipAt = (id) => this.#drawnAt(id) && [this.#drawnAt(id), this.lengthOf(id)];
    this.features.placeCargo(shipAt, Math.max(this.table.token, SHORTEST / this.camera.scale));
    this.#drawEffects();
    drawLabels(this.words, this.#labels(), this.camera.size, this.covered ?? []);
  }

  #drawnAt(id) {
    return this.#drawn.get(id) ?? this.poseOf(id);
  }

  /** A ship that is drawn aside is tied to its true place by a line. */
  #unstack() {
    const ids = this.#inPlay;
    const poses = unstacked(ids.map((id) => ({ pose: this.poseOf(id), length: this.lengthOf(id) })));
    this.#drawn = new Map(ids.map((id, place) => [id, poses[place]]));
    const aside = ids.filter((id) => distance(this.poseOf(id), this.#drawnAt(id)) > this.lengthOf(id) / 4);
    this.tethers.setAttribute("d", aside.map((id) => line([this.poseOf(id), this.#drawnAt(id)])).join(""));
  }

  get #harmed() {
    const harm = (index) => harmOf(this.timeline.statesAt(index).get(this.beat.ship)?.gauges ?? []);
    return harm(this.index) > harm(this.index - 1);
  }

  /** The ships that come on to the table in this beat, once the battle has begun. */
  get #arrivals() {
    const before = this.timeline.statesAt(this.index - 1);
    return this.beat.round ? Object.keys(this.beat.places ?? {}).filter((id) => !before.get(id).pose) : [];
  }

  #drawEffects() {
    const { beat, progress, effects } = this;
    const [from, to] = [this.#drawnAt(beat.ship), this.#drawnAt(beat.shot?.target)];
    effects.replaceChildren();
    for (const id of this.#arrivals) drawFlourish(effects, this.#drawnAt(id), this.lengthOf(id), progress);
    if (!from) return;
    if (beat.ability) drawFlourish(effects, from, this.lengthOf(beat.ship), progress);
    if (to) drawShot(effects, beat.shot, from, to, this.lengthOf(beat.shot.target), progress);
    else if (beat.leaves === "destroyed") drawExplosion(effects, from, this.lengthOf(beat.ship), progress);
    else if (this.#harmed) drawHarm(effects, from, this.lengthOf(beat.ship), progress);
  }

  get #sidesToCome() {
    return [...this.states].filter(([, { pose }]) => !pose).map(([id]) => this.ships.get(id).side);
  }

  #labels() {
    const { beat, camera } = this;
    const at = (point, length) => ({ at: camera.toScreen(point), radius: length * 0.66 * camera.scale });
    const beside = (id) => at(this.#drawnAt(id), this.lengthOf(id));
    const involved = (id) => Number(this.overlay.notes.has(id) || this.overlay.threats.has(id) || id === beat.ship || id === beat.shot?.target);
    const names = this.#inPlay.sort((one, other) => involved(other) - involved(one)).map((id) => {
      const [{ name, side }, { tag }] = [this.ships.get(id), this.states.get(id)];
      const note = this.overlay.notes.get(id);
      const roomy = tag.length <= SHORT_TAG || involved(id) || camera.size[0] > WIDE;
      const threat = this.overlay.threats.get(id);
      const lines = [shortened(name), note ?? (!threat && roomy && tag), threat].filter(Boolean);
      const kind = [side, note && "noted", threat && "threatening"].filter(Boolean).join(" ");
      return { ...beside(id), lines, kind, solid: true, urgent: involved(id) };
    });
    const ghosts = this.overlay.resize().map(([pose, length]) => ({ ...at(pose, length), lines: [], solid: true, kind: "" }));
    const features = this.features.named(beat.round, this.#sidesToCome).map(({ at: point, label, kind, side, holder }) => (
      { ...at(point, this.table.token / 2), lines: [shortened(label[0].toUpperCase() + label.slice(1))], kind: `name-of-${kind} ${holder || side || ""}`, sought: ["zone", "exit"].includes(kind) }
    ));
    const call = callout(beat, { harmed: this.#harmed, arrivals: this.#arrivals }, this.progress);
    const calls = call && this.poseOf(call.ship) ? [call] : [];
    const shouts = calls.map(({ ship, word, kind }) => ({ ...beside(ship), lines: [word.toUpperCase()], kind: `call ${kind}`, urgent: true }));
    return [...shouts, ...names, ...ghosts, ...features];
  }

  /** Show a ship's state, weapons and arcs; or, with the Arcs button down, everybody's arcs. */
  #study(id) {
    const card = this.frame.querySelector(".board-card");
    const everyone = this.frame.querySelector("[data-tool=arcs]").ariaPressed === "true";
    this.#studied = this.#inPlay.includes(id) ? id : undefined;
    this.arcs.clear();
    for (const each of this.#inPlay) if (everyone || (each === id && card.open)) this.arcs.arcs(each, this.states.get(each).pose);
    card.hidden = !this.#studied;
    if (!card.hidden) card.replaceChildren(...cardParts(this.ships.get(id), this.states.get(id), this.cardOf(id), () => this.inspect()));
  }

  /** Show a ship's card and arcs, or put them away if they are showing. A card may start folded. */
  inspect(id, { folded = false } = {}) {
    const card = this.frame.querySelector(".board-card");
    const showing = id === this.#studied && card.open;
    card.open = !folded;
    this.#study(showing ? undefined : id);
  }

  #shipNear(pixel) {
    const gap = (id) => distance(this.camera.toScreen(this.#drawnAt(id)), pixel);
    const near = this.#inPlay.filter((id) => gap(id) < Math.max(FINGER, this.lengthOf(id) * this.camera.scale * 0.6));
    const touched = near.filter((id) => gap(id) < this.lengthOf(id) * this.camera.scale * 0.5);
    const offered = near.filter((id) => this.tokens.get(id).root.classList.contains("offered"));
    return [touched, offered, near].find((ids) => ids.length)?.sort((one, other) => gap(one) - gap(other))[0];
  }

  #listen() {
    const move = (...how) => (this.camera.move(...how), this.repaint());
    const drag = (pixel) => ((this.#dragging = true), this.input.drag(this.camera.toBoard(pixel)));
    watchGestures(this.svg, {
      move,
      grab: (pixel) => this.input.grabs?.(this.camera.toBoard(pixel)) && drag,
      release: () => ((this.#dragging = false), this.input.release?.(), this.repaint()),
      enter: () => this.input.enter?.(),
      tap: (pixel) => {
        const ship = this.#shipNear(pixel);
        // A tap that steers or picks leaves the card folded, where it hides little of the board.
        const folded = Boolean(this.input.tap?.(this.camera.toBoard(pixel), ship));
        this.inspect(ship, { folded });
      },
      arrow: ([right, down], shift) =>
        this.input.nudge && !shift ? this.input.nudge([-Math.sign(right), Math.sign(down)]) : move([right, down]),
    });
    const tools = {
      in: () => move([0, 0], 1.4),
      out: () => move([0, 0], 1 / 1.4),
      follow: () => this.follow(),
      arcs: (button) => ((button.ariaPressed = button.ariaPressed !== "true"), this.#study(this.#studied)),
    };
    for (const button of this.frame.querySelectorAll("[data-tool]")) {
      button.addEventListener("click", () => tools[button.dataset.tool](button));
    }
  }
}
