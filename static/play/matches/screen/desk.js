// Where a control is laid out: a prompt, a body that scrolls, and a foot that is always in reach.

import { html } from "../../../battles/board/shapes.js";
import { ruleLink } from "../../../battles/board/words.js";

const element = (id) => document.getElementById(id);
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Desk {
  root = element("desk");

  constructor() {
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
  }

  ask({ prompt, rule, rule_url: url, notes = [] }) {
    element("prompt").replaceChildren(prompt, ...(rule ? [" ", ruleLink(rule, url)] : []));
    element("notes").textContent = notes.join(" ");
  }

  /** Replace the body and the foot's buttons. Whatever had the focus keeps it, if it is still there. */
  show(body, foot = []) {
    const { activeElement } = document;
    const key = this.root.contains(activeElement) && activeElement.dataset.key;
    element("choices").replaceChildren(...body);
    element("commit").replaceChildren(...foot);
    if (!key) return;
    const same = this.#buttons().find((each) => each.dataset.key === key);
    if (same) same.focus({ preventScroll: true });
    else this.focus();
  }

  /** What the draft would do, or, as a `fault`, why something cannot be done; then any small print. */
  tell(words, { fault = false, aside = "" } = {}) {
    element("outlook").replaceChildren(html("span", fault ? "bad" : "", words), html("span", "muted", aside));
  }

  /** Give the reason for a hint, which stays until the next question. */
  advise(reason = "") {
    element("reason").textContent = reason;
  }

  clear(prompt) {
    this.advise();
    this.ask({ prompt });
    this.show([]);
    this.tell("");
    element("choices").scrollTop = 0;
  }

  /** Put the keyboard on the likeliest button, unless it is busy elsewhere on the page. */
  focus() {
    if (document.activeElement !== document.body && !this.root.contains(document.activeElement)) return;
    const likeliest = [".hinted", "#commit .primary", ".option"].map((kind) => this.root.querySelector(kind));
    likeliest.find(Boolean)?.focus({ preventScroll: true });
  }

  #buttons() {
    return [...this.root.querySelectorAll("button:enabled")].filter((each) => each.offsetParent);
  }

  #onKey(event) {
    // A key that is held down answers one question, and not the next as well.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") this.root.querySelector("[data-key=back]")?.click();
    if (!STEPS[event.key] || !event.target.matches("button")) return;
    const buttons = this.#buttons();
    buttons.at((buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length).focus();
    event.preventDefault();
  }
}
