// A beat's caption and a ship's state, as HTML for whichever page holds the board.

import { html } from "./shapes.js";

/** What happened, its dice, and a link to its rule. */
export function caption(beat, rulebook) {
  const dice = (beat.dice ?? []).map((die) => html("kbd", "", die));
  const exception = beat.exception ? [html("span", "badge", beat.exception)] : [];
  const rule = beat.rule ? [ruleLink(beat.rule, `${rulebook}#${beat.rule}`)] : [];
  return [beat.text, ...[...dice, ...exception, ...rule].flatMap((part) => [" ", part])];
}

export function ruleLink(rule, href) {
  const link = html("a", "rule", rule);
  return Object.assign(link, { href, target: "rules", ariaLabel: `Rule ${rule}` });
}

function gauge([label, value, most]) {
  const boxes = Array.from({ length: most }, (_, box) => html("i", box < value ? "ticked" : ""));
  return html("span", "", label, html("span", "visually-hidden", ` ${value} of ${most}`), ...boxes);
}

export function shipState({ name, side, design }, { gauges, gone, tag }) {
  const aside = [design === name ? "" : design, gone ?? tag].filter(Boolean).join(" · ");
  // The first gauge is the ship's chief one. The rest are worth a line only once they are ticked.
  const shown = gauges.filter(([, value], place) => value || !place);
  return [
    html("b", `side-${side} ${gone ?? ""}`, name),
    " ",
    html("span", "muted", aside),
    html("span", "gauges", ...shown.map(gauge)),
  ];
}
