// Draw a path: tap or drag to where it should end, or lay it a step at a time. The server makes
// each draft legal and says what it would do, so nothing here knows how anything moves.

import { ahead, distance, html } from "../../../battles/board/shapes.js";
import { barred, button, grouped, onAttention } from "./parts.js";

/** The most letters about a target that fit under its name on the board. */
const BRIEF = 16;

/** Points that, if all are in view, show everywhere that the path could go. */
export function reachPoints({ path = [], spots = [], followers = [], reach: { at, width, radius, box } = {} }) {
  const rim = at ? [-0.5, -0.25, 0, 0.25, 0.5].map((part) => ahead(at, at[2] + part * width, radius)) : [];
  return [...path, ...spots, ...followers.flatMap((each) => each.path), ...rim, ...(box ? [box.slice(0, 2), box.slice(2)] : [])];
}

export function drawReach(overlay, { spots, reach: { at, width, radius, box } = {} }) {
  if (at) overlay.sector(at, width / 2, radius);
  if (spots) overlay.spots(spots);
  if (!box) return;
  const [x, y, right, top] = box;
  overlay.shape("rect", { class: "allowed", x, y, width: right - x, height: top - y });
}

/** Whom the ship could shoot from the end of its path, and who could shoot it there. */
function exchange(board, { targets = [], threats }) {
  const entry = (ship, ...words) => html("span", "", board.ships.get(ship).name, " ", ...words);
  const row = (kind, heading, entries, none) => html("p", entries.length ? kind : "", html("b", "", heading), ...(entries.length ? entries : [none]));
  const shots = likeliestFirst(targets, "text").map(({ ship, text }) => entry(ship, html("i", "", text)));
  const dangers = likeliestFirst(threats ?? [], "chance").map(({ ship, chance, text, imminent }) =>
    entry(ship, html("i", "", chance), html("small", "", ` ${text}`), imminent ? "" : html("small", "later", " later")));
  return html(
    "div",
    "exchange",
    ...(threats ? [row("dangers", "Can hit you there", dangers, "Nobody")] : []),
    ...(threats || shots.length ? [row("shots", "Your shots", shots, "None from there")] : []),
  );
}

function likeliestFirst(things, part) {
  const percent = (thing) => Number(thing[part].match(/(\d+)%/)?.[1] ?? 0);
  return [...things].sort((one, other) => percent(other) - percent(one));
}

export class PathControl {
  /** Every preview so far, of which the last is showing. */
  #previews = [];
  #jobs = [];
  /** Where the arrow keys have pushed the end of the path to. */
  #cursor;

  /** Unless the decision has a preview, it starts from `draft`, and `back` returns to the list. */
  constructor([decision], match, { draft, point, back } = {}) {
    Object.assign(this, { decision, match, back, board: match.board });
    match.control = this;
    this.board.input = {
      tap: (where) => (this.#aim(where, "tap"), true),
      grabs: (where) => this.#grabs(where),
      drag: (where) => this.#aim(where, "drag"),
      nudge: (way) => this.#nudge(way),
      enter: () => this.#confirm(),
    };
    if (decision.preview) this.#adopt(decision.preview);
    else this.#queue("start", () => this.#redraft(draft, point));
  }

  get #preview() {
    return this.#previews.at(-1);
  }

  hint(hints) {
    const [{ draft }] = hints;
    if (draft === null) return (this.back(), this.match.control.hint(hints));
    return this.#queue("hint", () => this.#redraft(draft));
  }

  /** Jobs run in turn. Of the positions of a drag, only the latest waits. */
  async #queue(kind, run) {
    if (kind === "drag" && this.#jobs.length > 1 && this.#jobs.at(-1).kind === kind) this.#jobs.pop();
    if (this.#jobs.push({ kind, run }) > 1) return;
    while (this.#jobs.length && this.match.control === this) {
      await this.#jobs[0].run();
      this.done = this.#jobs.shift().kind;
    }
  }

  async #redraft(draft, point, { replace = false } = {}) {
    const preview = await this.match.preview(this.decision, draft, point);
    if (this.match.control !== this) return;
    if (!preview) return this.#preview ?? this.back();
    if (replace) this.#previews.pop();
    this.#adopt(preview);
  }

  #adopt(preview) {
    // The view is chosen once, so that the board keeps still under a finger.
    this.view ??= reachPoints(preview);
    this.#previews.push(preview);
    this.board.lookAt([...this.view, ...(preview.path ?? []).slice(-1)]);
    this.#render();
  }

  #aim(point, kind) {
    this.#cursor = undefined;
    // A whole drag is one thing to undo.
    this.#queue(kind, () => this.#redraft(this.#preview.draft, point, { replace: kind === "drag" && this.done === kind }));
  }

  #grabs(point) {
    const { ship, path = [] } = this.#preview ?? {};
    return path.length > 0 && [path[0], path.at(-1)].some((end) => distance(end, point) < 1.3 * this.board.lengthOf(ship));
  }

  #nudge(way) {
    const from = this.#cursor ?? this.#preview?.path?.at(-1);
    if (!from) return;
    const to = way.map((part, axis) => from[axis] + part * this.board.table.token * 0.75);
    this.#aim(to, "drag");
    this.#cursor = to;
  }

  /** The step is found when its turn comes, so two quick presses make two steps. */
  #step({ label, group }) {
    this.#queue("step", () => {
      const step = this.#preview.steps?.find((each) => each.label === label && each.group === group);
      if (step?.fault) return this.match.desk.tell(step.fault, { fault: true });
      return step && this.#redraft(step.draft);
    });
  }

  #undo() {
    this.#queue("undo", () => {
      if (this.#previews.length < 2) return this.back?.();
      this.#previews.pop();
      return this.#render();
    });
  }

  #confirm() {
    this.#queue("confirm", () => {
      const { answer, fault } = this.#preview;
      if (fault) return this.match.desk.tell(fault, { fault: true });
      return this.match.answer([{ number: this.decision.number, answer }]);
    });
  }

  #render() {
    const { match: { desk }, decision } = this;
    const { steps = [], notes = [], followers = [], fault, ship } = this.#preview;
    const undo = { label: this.#previews.length > 1 ? "Undo" : "Cancel", key: "back" };
    const prompt = (name) => (followers.length ? `Where does ${name} lead the others?` : `Where does ${name} go?`);
    desk.ask(decision.preview ? decision : { ...decision, prompt: prompt(this.board.ships.get(ship).name) });
    desk.show([exchange(this.board, this.#preview), ...grouped(steps, "steps", (step) => this.#stepButton(step))], [
      ...(this.back || this.#previews.length > 1 ? [button("", undo, () => this.#undo())] : []),
      barred(button("primary", { label: decision.confirm }, () => this.#confirm()), fault),
    ]);
    const how = `Tap or drag on the board to ${this.#preview.reach?.box ? "place it" : "steer"}.`;
    desk.tell(fault ?? notes.join(" "), { fault: Boolean(fault), aside: this.#previews.length > 1 ? "" : how });
    this.board.offer([], ship);
    this.#sketch();
  }

  #stepButton(step) {
    const made = button("step", { ...step, key: `${step.group} ${step.label}` }, () => this.#step(step));
    return onAttention(barred(made, step.fault), step, (attended) => this.match.control === this && this.#sketch(attended));
  }

  #sketch(step) {
    const { board, board: { overlay } } = this;
    const { ship, path = [], laid = 0, followers = [], arcs = [], targets = [], threats = [], fault } = this.#preview;
    const end = path.at(-1);
    overlay.clear();
    drawReach(overlay, this.#preview);
    if (!end) return;
    const wedges = arcs.map(({ bearing, width, radius }) => ({ start: bearing - width / 2, end: bearing + width / 2, reach: radius }));
    overlay.arcs(ship, end, wedges);
    overlay.path(path.slice(laid), fault ? "illegal" : "filler");
    overlay.path(path.slice(0, laid + 1), fault ? "illegal" : "");
    for (const threat of threats) overlay.threat(threat, end);
    for (const target of targets) {
      overlay.sight(end, board.poseOf(target.ship), "aimed");
      overlay.note(target.ship, target.text.length > BRIEF ? "In arc" : target.text);
    }
    for (const follower of followers) {
      overlay.path(follower.path);
      overlay.ghost(follower.ship, follower.path.at(-1), "follower");
    }
    if (step?.at) overlay.ghost(ship, step.at, "faint");
    overlay.ghost(ship, end);
  }
}
