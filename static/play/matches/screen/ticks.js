// Tick actions, for every ship that has a plan to make, and send all the plans together.

import { barred, button, grouped, onAttention, shipTabs } from "./parts.js";

const timesIn = (draft, key) => draft.filter((each) => each === key).length;

export class TicksControl {
  /** Changes wait their turn, so that each is checked against the draft that the last one left. */
  #changes = Promise.resolve();

  constructor(decisions, match) {
    Object.assign(this, { match, board: match.board });
    this.plans = new Map(decisions.map((decision) => [decision.ship, { decision, preview: decision.preview }]));
    match.control = this;
    this.board.input = { tap: (_, ship) => this.plans.has(ship) && (this.#choose(ship), true) };
    this.board.lookAt([]);
    this.#choose(decisions[0].ship);
  }

  hint(hints) {
    for (const plan of this.plans.values()) {
      const { draft } = hints.find(({ number }) => number === plan.decision.number);
      this.#change(() => this.#redraft(plan, draft));
    }
  }

  #choose(ship) {
    this.plan = this.plans.get(ship);
    this.board.offer([...this.plans.keys()], ship);
    this.board.overlay.clear();
    this.board.overlay.arcs(ship);
    this.#render();
  }

  #render() {
    const { plan, plans, match: { desk } } = this;
    const tabs = shipTabs(this.board, [...plans.keys()], plan.decision.ship, (id) => this.#choose(id), (id) => summary(plans.get(id)));
    const copy = button("", { label: "Same for all" }, () => this.#change(() => this.#copyToAll(plan)));
    const confirm = button("primary", { label: plan.decision.confirm }, () => this.#change(() => this.#confirm()));
    desk.ask(plan.decision);
    desk.show([tabs, ...grouped(plan.decision.ticks, "ticks", (tick) => this.#tick(plan, tick))], [
      ...(plans.size > 1 ? [copy] : []),
      confirm,
    ]);
    this.#explain();
  }

  #tick(plan, tick) {
    const times = timesIn(plan.preview.draft, tick.key);
    const label = times > 1 ? `${tick.label} ×${times}` : tick.label;
    const made = button("tick", { label, key: tick.key }, () => this.#change(() => this.#cycle(plan, tick)));
    Object.assign(made, { ariaPressed: times > 0, ariaDescription: tick.detail });
    return onAttention(barred(made, !times && plan.preview.barred?.[tick.key]), tick, (each) => this.#explain(each));
  }

  #explain(tick = this.plan.touched) {
    const { fault, notes = [] } = this.plan.preview;
    this.match.desk.tell(fault ?? notes.join(" "), { fault: Boolean(fault), aside: tick && `${tick.label}: ${tick.detail}` });
  }

  #change(job) {
    this.#changes = this.#changes.then(() => this.match.control === this && job());
  }

  /** One more of an action, or none of it once there can be no more. */
  async #cycle(plan, tick) {
    const { draft, barred: bars = {} } = plan.preview;
    const times = timesIn(draft, tick.key);
    if (!times && bars[tick.key]) return this.match.desk.tell(bars[tick.key], { fault: true });
    const full = times >= tick.most || bars[tick.key];
    plan.touched = tick;
    await this.#redraft(plan, full ? draft.filter((key) => key !== tick.key) : [...draft, tick.key]);
  }

  async #copyToAll({ preview: { draft } }) {
    for (const plan of this.plans.values()) {
      await this.#redraft(plan, draft.filter((key) => plan.decision.ticks.some((tick) => tick.key === key)));
    }
  }

  async #redraft(plan, draft) {
    plan.preview = (await this.match.preview(plan.decision, draft)) ?? plan.preview;
    if (this.match.control === this) this.#render();
  }

  #confirm() {
    const plans = [...this.plans.values()];
    const faulty = plans.find(({ preview }) => preview.fault);
    if (faulty) return this.#choose(faulty.decision.ship);
    return this.match.answer(plans.map(({ decision, preview }) => ({ number: decision.number, answer: preview.answer })));
  }
}

function summary({ decision, preview }) {
  if (preview.fault) return "Cannot be flown";
  const labels = preview.draft.map((key) => decision.ticks.find((tick) => tick.key === key)?.label);
  return labels.join(", ") || "No actions";
}
