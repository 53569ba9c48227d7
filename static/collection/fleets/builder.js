// What the builder does beyond htmx: numbering ships, and filling each seat's list from shared options.

import { refresh } from "../../site/edits.js";

const builder = document.getElementById("builder");

function fillSeats() {
  for (const list of builder.querySelectorAll(".crew select")) {
    for (const old of list.querySelectorAll("optgroup, [value=find]")) old.remove();
    list.form.reset();
    const role = list.form.elements.role.value;
    const options = document.getElementById(`choices-${role}`).content.cloneNode(true);
    const own = list.value && options.querySelector(`[value="${list.value}"]`);
    if (own) (own.parentNode.children.length > 1 ? own : own.parentNode).remove();
    list.append(options);
  }
}

function numberShips() {
  builder.querySelectorAll(".tools").forEach((form, place, all) => {
    const [up, down, copy, remove] = form.elements;
    const ship = `ship ${place + 1}`;
    up.setAttribute("aria-label", `Move ${ship} up`);
    down.setAttribute("aria-label", `Move ${ship} down`);
    copy.setAttribute("aria-label", `Copy ${ship}`);
    remove.setAttribute("aria-label", `Remove ${ship}`);
    up.disabled = place === 0;
    down.disabled = place === all.length - 1;
    copy.disabled = Boolean(form.closest(".full"));
    remove.id = `remove-${place + 1}`;
  });
}

let focused = null; // Some browsers take the focus from a row that is kept.

builder.addEventListener("htmx:beforeSwap", () => (focused = document.activeElement));

const openPanels = new Set(); // A refit panel that is open stays open when its row is redrawn.

function notePanel({ target }) {
  if (!target.matches(".refit")) return;
  // An open card takes a row to itself, which may be further down the page.
  if (target.open && !openPanels.has(target.id)) target.parentNode.scrollIntoView({ block: "nearest" });
  openPanels[target.open ? "add" : "delete"](target.id);
}

builder.addEventListener("toggle", notePanel, { capture: true });

// An edit's reply has the rows that it changed, and only names the others, which htmx keeps.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "ships") return;
  fillSeats();
  numberShips();
  for (const id of openPanels) document.getElementById(id)?.setAttribute("open", "");
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
  focused = null;
  // This page lacks a row that the reply names, so the fleet was changed somewhere else.
  if (builder.querySelector(".ships > [hx-preserve]")) refresh();
});

fillSeats();
numberShips();

function searchRoster(event) {
  const { form, value } = event.target;
  if (value !== "find") return;
  event.stopPropagation();
  const role = form.elements.role.value;
  form.reset();
  location.assign(form.getAttribute("hx-post").replace(/seat\/$/, `pilots/?role=${role}`));
}

builder.addEventListener("change", searchRoster, { capture: true });

builder.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest(".removed").remove();
  if (target.matches("[href='#add']")) document.getElementById("add").open = true;
});

// A refit names the part that was changed, since the rest of its form may be out of date.
builder.addEventListener("htmx:configRequest", ({ detail: { formData, triggeringEvent } }) => {
  const box = triggeringEvent?.target;
  if (box?.matches(".refit input")) formData.set("part", box.name);
});

// A bill or a loadout is not found if its ship was removed somewhere else.
builder.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "get" && xhr.status === 404) refresh();
});

// The last card must not show while the next is on its way.
builder.addEventListener("htmx:beforeRequest", ({ detail: { target } }) => {
  if (target.id === "offer-card") target.textContent = "…";
});

// A redraw can move the control that the keyboard is on out of sight, disable it or remove it.
let keyed = null;

builder.addEventListener("htmx:beforeSwap", () => {
  keyed = builder.querySelector(".ships :is(button, input):focus-visible, .removed :focus-visible");
});

document.addEventListener("htmx:afterSettle", () => {
  if (!keyed) return;
  if (document.activeElement.matches("body, :disabled")) {
    const same = document.getElementById(keyed.id);
    const beside = same?.disabled ? same.form.querySelector(":enabled") : same;
    const undo = builder.querySelector(".removed button");
    (beside ?? undo ?? builder.querySelector(".ship:last-child .refit summary"))?.focus();
  }
  builder.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
  keyed = null;
});
