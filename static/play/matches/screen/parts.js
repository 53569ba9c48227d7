// The pieces that the four controls are made of.

import { html } from "../../../battles/board/shapes.js";

/**
 * A button with a label, and small print if there is any. Its `key` keeps the focus on it when its
 * control is drawn again.
 */
export function button(className, { label, detail, key = label }, act) {
  const made = html("button", className, html("b", "", label), ...(detail ? [" ", html("small", "", detail)] : []));
  Object.assign(made, { type: "button" }).dataset.key = key;
  made.addEventListener("click", act);
  return made;
}

/** Dim a button without taking it away, so that pressing it can say why it is barred. */
export function barred(made, fault) {
  if (fault) Object.assign(made, { title: fault }).classList.add("barred");
  return made;
}

/** Things in sections by their `group`, in the order in which the groups first come up. */
export function grouped(things, className, make) {
  const names = [...new Set(things.map(({ group = "" }) => group))];
  return names.map((name) => {
    const members = things.filter(({ group = "" }) => group === name).map(make);
    const heading = name ? [html("span", "group-name", name)] : [];
    const section = html("div", `group ${className}`, ...heading, html("div", "members", ...members));
    return name ? Object.assign(section, { role: "group", ariaLabel: name }) : section;
  });
}

/** A row of ships, of which one is chosen. */
export function shipTabs(board, ids, chosen, choose, detailOf = () => "") {
  const tabs = ids.map((id) => {
    const tab = button("tab", { label: board.ships.get(id).name, detail: detailOf(id), key: id }, () => choose(id));
    return Object.assign(tab, { ariaPressed: id === chosen });
  });
  return html("div", "ship-tabs", ...tabs);
}

/** Call back when the mouse or the keyboard comes to an element, and with nothing when it leaves. */
export function onAttention(element, thing, attend) {
  element.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && attend(thing));
  element.addEventListener("focus", () => element.matches(":focus-visible") && attend(thing));
  for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => attend());
  return element;
}

export const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
