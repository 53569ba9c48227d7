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

/** Of several gauges, only those that are ticked are shown, unless the `whole` state is wanted. */
export function shipState({ name, side, design, mark }, { pose, gauges, gone, tag }, { whole = false } = {}) {
  const aside = [design === name ? "" : design, gone ?? (pose ? tag : "in reserve")].filter(Boolean).join(" · ");
  const shown = gauges.filter(([, value]) => value || whole || gauges.length < 2).map(gauge);
  return [
    html("b", `side-${side} ${gone ?? ""}`, name),
    " ",
    html("span", "muted", aside),
    ...(mark ? [" ", html("span", "marked-for", `◆ ${whole ? mark : "marked"}`)] : []),
    html("span", "gauges", ...(shown.length ? shown : ["Undamaged"])),
  ];
}
