// Make a plan for every ship that needs one, and send them all together. A plan starts from a
// preset, and the whole list of actions is a tap away.

import { html } from "../../../battles/board/shapes.js";
import { keepDraft, keptDraft } from "./drafts.js";
import { button, grouped, sameJson, shipTabs } from "./parts.js";

const timesIn = (draft, key) => draft.filter((each) => each === key).length;
const isDraftOf = ({ draft }) => (preset) => sameJson([...preset.draft].sort(), [...draft].sort());

/** The preset that a plan is, if any. Of several that are alike, it is the one that was tapped. */
function presetOf(plan) {
  const alike = plan.decision.presets.filter(isDraftOf(plan));
  return alike.find(({ label }) => label === plan.tapped) ?? alike[0];
}

export class TicksControl {
  /** Changes wait their turn, so that each is checked against the draft that the last one left. */
  #changes = Promise.resolve();
  #listing = false;

  constructor(decisions, match) {
    Object.assign(this, { match, board: match.board });
    const begin = (decision) => ({ decision, preview: decision.preview, draft: keptDraft(decision) ?? decision.draft });
    this.plans = new Map(decisions.map((decision) => [decision.ship, begin(decision)]));
    match.control = this;
    this.board.input = { tap: (_, ship) => this.plans.has(ship) && ship !== this.plan.decision.ship && (this.#choose(ship), true) };
    this.#choose(decisions[0].ship);
  }

  hint(hints) {
    this.#change(() => {
      for (const plan of this.plans.values()) {
        const { draft, reason } = hints.find(({ number }) => number === plan.decision.number);
        Object.assign(plan, { draft, reason });
      }
    });
  }

  #choose(ship) {
    this.plan = this.plans.get(ship);
    this.board.offer([...this.plans.keys()], ship);
    this.#render();
    this.#change(() => {});
  }

  /** Do a job, keep the drafts that it leaves, and show what the chosen ship's would do. */
  #change(job) {
    this.#changes = this.#changes.then(async () => {
      if (this.match.control !== this) return;
      const before = new Map([...this.plans.values()].map((plan) => [plan, plan.draft]));
      await job();
      if (this.match.control !== this) return;
      for (const [plan, draft] of before) if (plan.draft !== draft) keepDraft(plan.decision, plan.draft);
      if (await this.#preview(this.plan)) this.#render();
    });
  }

  /** Bring a plan's preview up to date with its draft. Resolves to whether this control still shows. */
  async #preview(plan) {
    if (!sameJson(plan.preview?.draft, plan.draft)) {
      plan.preview = (await this.match.preview(plan.decision, plan.draft)) ?? plan.preview;
    }
    return this.match.control === this;
  }

  #render() {
    const { plan, plans, match: { desk } } = this;
    const tabs = shipTabs(this.board, [...plans.keys()], plan.decision.ship, (id) => this.#choose(id), (id) => summary(plans.get(id)));
    const copy = button("", { label: "Same for all" }, () => this.#change(() => this.#copyToAll(plan)));
    const confirm = button("primary", { label: plan.decision.confirm }, () => this.#change(() => this.#confirm()));
    const { fault, notes = [] } = plan.preview ?? {};
    desk.ask(plan.decision);
    desk.advise(plan.reason);
    desk.show([tabs, ...(this.#listing ? this.#everyAction(plan) : this.#outline(plan))], [...(plans.size > 1 ? [copy] : []), confirm]);
    desk.tell(fault ?? notes.join(" "), { fault: Boolean(fault) });
    this.#sketch();
  }

  #toggle(label) {
    const made = button("lister", { label, key: "list" }, () => ((this.#listing = !this.#listing), this.#render()));
    return Object.assign(made, { ariaExpanded: this.#listing });
  }

  /** The presets, and then what the plan holds. */
  #outline(plan) {
    const presets = plan.decision.presets.map((preset) => {
      const made = button("preset", preset, () => this.#change(() => this.#fillIn(preset, preset.for_all ? this.plans.values() : [plan])));
      return Object.assign(made, { ariaPressed: preset === presetOf(plan) });
    });
    const ticked = (plan.preview?.ticks ?? []).filter(({ key }) => plan.draft.includes(key));
    const lines = ticked.map((tick) => html("li", "", html("b", "", labelOf(plan, tick)), " ", tick.detail));
    return [html("div", "presets", ...presets), this.#toggle("Change the actions"), html("ul", "planned", ...lines)];
  }

  #everyAction(plan) {
    return [this.#toggle("Back to the ready plans"), ...grouped(plan.preview?.ticks ?? [], "ticks", (tick) => this.#tick(plan, tick))];
  }

  #tick(plan, tick) {
    const made = button("tick", { ...tick, label: labelOf(plan, tick) }, () => this.#change(() => this.#cycle(plan, tick)));
    return Object.assign(made, { ariaPressed: plan.draft.includes(tick.key) });
  }

  /** Light the places where the plan can end, and keep them in view. */
  #sketch() {
    const { board, plan: { decision: { ship }, preview } } = this;
    const spots = preview?.spots ?? [];
    board.overlay.clear();
    board.overlay.spots(spots);
    board.lookAt([board.poseOf(ship), ...spots]);
  }

  #fillIn({ label }, plans) {
    for (const plan of plans) {
      const own = plan.decision.presets.find((preset) => preset.label === label);
      if (own) Object.assign(plan, { draft: own.draft, tapped: label, reason: "" });
    }
  }

  /** The tick is found when its turn comes, so two quick taps double an action. */
  #cycle(plan, { key }) {
    Object.assign(plan, { draft: plan.preview.ticks.find((tick) => tick.key === key).draft, reason: "" });
  }

  /** Each ship takes its own form of a preset, or else those of the actions that it has. */
  async #copyToAll(source) {
    if (presetOf(source)) return this.#fillIn(presetOf(source), this.plans.values());
    for (const plan of this.plans.values()) {
      if (!plan.preview) await this.#preview(plan);
      plan.draft = source.draft.filter((key) => plan.preview?.ticks.some((tick) => tick.key === key));
      await this.#preview(plan);
    }
  }

  async #confirm() {
    const plans = [...this.plans.values()];
    for (const plan of plans.filter((each) => !presetOf(each))) await this.#preview(plan);
    const faulty = plans.find(faultOf);
    if (faulty) return this.#choose(faulty.decision.ship);
    return this.match.answer(plans.map(({ decision, draft }) => ({ number: decision.number, answer: draft })));
  }
}

const faultOf = ({ draft, preview }) => sameJson(preview?.draft, draft) && preview.fault;

function labelOf({ draft }, { key, label, cost }) {
  const times = timesIn(draft, key);
  return `${label} ${cost}${times > 1 ? ` ×${times}` : ""}`;
}

const summary = (plan) => (faultOf(plan) ? "Cannot be flown" : (presetOf(plan)?.label ?? "Own plan"));
