// Pick an option or a target, from the list or on the board. An option with a draft starts a path.

import { distance, html } from "../../../battles/board/shapes.js";
import { button, grouped, onAttention, sameJson, shipTabs } from "./parts.js";
import { drawReach, PathControl, reachPoints } from "./path.js";

/** An option with more small print than this, in letters, gets a row to itself. */
const WORDY = 50;
/** The ship that was last given an order, which is the likeliest to get the next. */
let favourite;

function oddsBar({ odds = {} }) {
  const [first] = Object.values(odds);
  if (!first) return [];
  const [ways, outOf = 1] = first.split("/");
  const bar = html("i", "odds");
  bar.style.width = `${(100 * ways) / outOf}%`;
  return [bar];
}

export class PickControl {
  #hinted;
  /** The preview of the one path that the chosen ship could start, once it has come. */
  #opening;

  constructor([decision], match) {
    Object.assign(this, { decision, match, board: match.board });
    this.ships = [...new Set(decision.options.map(({ ship }) => ship).filter((id) => this.board.poseOf(id)))];
    // Where each of several ships has its own orders, one ship's are shown at a time.
    this.byShip = decision.control === "path" && this.ships.length > 0;
    this.#choose(this.byShip ? this.#likeliest : undefined);
  }

  /** A ship that can still fire comes before one that cannot, and then the favourite before the rest. */
  get #likeliest() {
    const armed = this.decision.options.filter(({ fires }) => fires).map(({ ship }) => ship);
    const ships = armed.length ? armed : this.ships;
    return ships.includes(favourite) ? favourite : ships[0];
  }

  get #shown() {
    return this.decision.options.filter(({ ship }) => !this.byShip || !ship || ship === this.chosen);
  }

  get #drawable() {
    return this.#shown.find((option) => "draft" in option && (!this.byShip || option.ship));
  }

  hint([{ answer, draft, label }]) {
    const { options } = this.decision;
    this.#hinted = options.find((option) => sameJson(option.answer, answer) && !("draft" in option));
    if (!this.#hinted) return this.#draw(draft);
    this.#choose(this.#hinted.ship);
    this.match.desk.tell(`The computer would choose: ${label}.`);
  }

  async #choose(ship) {
    [this.chosen, this.#opening] = [ship, undefined];
    this.match.control = this;
    this.#render();
    this.#look();
    if (!this.#drawable) return;
    const opening = await this.match.preview(this.decision, this.#drawable.draft);
    if (!opening || this.match.control !== this || this.chosen !== ship) return;
    this.#opening = opening;
    this.#sketch();
    this.#look();
  }

  #look() {
    const about = this.byShip ? [this.chosen] : [this.decision.ship, ...this.ships];
    const poses = about.map((id) => this.board.poseOf(id)).filter(Boolean);
    this.board.lookAt(poses.length ? [...poses, ...(this.#opening ? reachPoints(this.#opening) : [])] : undefined);
  }

  #render() {
    const { board, match, byShip, chosen } = this;
    const tabs = byShip && this.ships.length > 1 ? [shipTabs(board, this.ships, chosen, (id) => this.#choose(id))] : [];
    const isForAll = ({ ship }) => byShip && !ship;
    const sections = (kind, options) => grouped(options, kind, (option) => this.#button(option));
    match.desk.ask(this.decision);
    match.desk.show([
      ...tabs,
      ...sections("options", this.#shown.filter((option) => !isForAll(option))),
      ...sections("options for-all", this.#shown.filter(isForAll)),
    ]);
    match.desk.tell("");
    match.desk.root.querySelector(".option:is(.hinted, .marked)")?.scrollIntoView({ block: "nearest" });
    board.offer(this.ships, chosen ?? this.decision.ship);
    board.input = {
      tap: (point, ship) => this.#tap(point, ship),
      grabs: (point) => this.#opening && distance(point, board.poseOf(chosen)) < board.lengthOf(chosen),
      drag: (point) => this.#draw(this.#drawable.draft, point),
    };
    this.#sketch();
  }

  #button(option) {
    const key = JSON.stringify(option.answer);
    const made = button("option", { ...option, key }, () => this.#take(option));
    made.classList.toggle("leads-on", "draft" in option);
    made.classList.toggle("wordy", option.detail?.length > WORDY);
    made.classList.toggle("hinted", option === this.#hinted);
    made.classList.toggle("marked", !this.byShip && Boolean(option.ship) && option.ship === this.chosen);
    made.title = Object.entries(option.odds ?? {}).map(([deed, chance]) => `${deed}: ${chance}`).join(", ");
    if (!this.byShip) made.append(...oddsBar(option));
    return onAttention(made, option, (attended) => this.match.control === this && this.#sketch(attended));
  }

  /** Lines of fire to each target, and more about whichever option has the player's eye. */
  #sketch(attended) {
    const { board, board: { overlay }, decision } = this;
    const [from, ship] = [board.poseOf(decision.ship), attended?.ship ?? this.chosen];
    overlay.clear();
    for (const id of from ? this.ships.filter((each) => each !== decision.ship) : []) {
      overlay.sight(from, board.poseOf(id), id === ship ? "aimed" : "");
    }
    if (this.#opening) drawReach(overlay, this.#opening);
    if (attended?.at && decision.ship) overlay.ghost(decision.ship, attended.at);
    if (!from && board.poseOf(ship)) overlay.arcs(ship);
  }

  #tap(point, ship) {
    const own = this.decision.options.filter((option) => ship && option.ship === ship);
    if (!own.length) {
      if (ship || !this.#drawable) return false;
      this.#draw(this.#drawable.draft, point);
    } else if (this.byShip || own.length > 1) {
      this.#choose(ship);
    } else if (own[0].odds && ship !== this.chosen) {
      // A shot is never taken by a stray finger: the first tap shows its odds.
      this.#choose(ship);
      this.match.desk.tell(`${own[0].label}: ${own[0].detail ?? ""} Tap it again to go ahead.`);
    } else {
      this.#take(own[0]);
    }
    return true;
  }

  #take(option) {
    if (this.byShip) favourite = this.chosen;
    if ("draft" in option) this.#draw(option.draft);
    else this.match.answer([{ number: this.decision.number, answer: option.answer }]);
  }

  #draw(draft, point) {
    const back = () => (this.#choose(this.chosen), this.match.desk.focus());
    favourite = this.chosen;
    new PathControl([this.decision], this.match, { draft, point, back });
  }
}
