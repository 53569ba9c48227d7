// Pick a number from a long run of them, on a slider.

import { clamp, html } from "../../../battles/board/shapes.js";
import { button } from "./parts.js";

export class NumberControl {
  constructor([decision], match) {
    Object.assign(this, { decision, match });
    const most = decision.options.length - 1;
    this.slider = Object.assign(html("input", ""), { type: "range", max: most, value: 0, ariaLabel: decision.prompt });
    this.slider.addEventListener("input", () => this.#slideTo(this.slider.valueAsNumber));
    this.reading = html("p", "reading");
    const nudge = (label, ariaLabel, by) =>
      Object.assign(button("", { label }, () => this.#slideTo(clamp(this.place + by, 0, most))), { ariaLabel });
    match.control = this;
    match.desk.ask(decision);
    match.desk.show(
      [this.reading, html("div", "slider", nudge("−", "One less", -1), this.slider, nudge("+", "One more", 1))],
      [button("primary", { label: decision.confirm || "Choose" }, () => this.#confirm())],
    );
    this.#slideTo(0);
  }

  hint([{ answer, label }]) {
    this.#slideTo(this.decision.options.findIndex((option) => option.answer === answer));
    this.match.desk.tell(`The computer would choose: ${label}.`);
  }

  #slideTo(place) {
    const { label, detail = "" } = this.decision.options[(this.place = place)];
    Object.assign(this.slider, { value: place, ariaValueText: `${label}. ${detail}` });
    this.reading.replaceChildren(html("b", "", label), " ", html("span", "muted", detail));
  }

  #confirm() {
    const { number, options } = this.decision;
    this.match.answer([{ number, answer: options[this.place].answer }]);
  }
}
