// A ship's card over the board: its state in a line, which opens to all that is known of it.

import { html } from "./shapes.js";
import { shipState } from "./words.js";

const entry = ([name, text]) => html("li", "", html("b", "", name), " ", text);

/** `card` is a match's (see fleet/play/matches/cards.py). A replay has none, and names the weapons. */
export function cardParts(ship, state, card, close) {
  const summary = html("summary", "", ...shipState(ship, state, { whole: true }));
  const cross = Object.assign(html("button", "quiet", "✕"), { type: "button", ariaLabel: "Close the card", onclick: close });
  if (!card) return [summary, cross, html("p", "muted", [...new Set(ship.arcs.map(({ label }) => label))].join(" · ") || "Unarmed")];
  return [
    summary,
    cross,
    html("p", "muted", card.about),
    html("ul", "card-stats", ...card.stats.map(([label, value]) => html("li", "", label, " ", html("b", "", value)))),
    html("ul", "card-effects", ...card.effects.map((effect) => html("li", "", effect))),
    html("ul", "", ...card.weapons.map(entry)),
    html("ul", "card-traits", ...card.traits.map(entry)),
  ];
}
