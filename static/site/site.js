// Small behaviours that any page can ask for with a data attribute.

import { markSent } from "./back.js";
import { csrfToken, waitForEdits } from "./edits.js";
import { say } from "./toast.js";

export { say };

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, which a laptop in a club hall does not have.
  if (navigator.clipboard) navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  say("Copied.");
}

// data-when names a sibling field, and data-values the values of it for which this one shows.
function showFieldsThatApply() {
  for (const input of document.querySelectorAll("[data-when]")) {
    const value = input.form.elements[input.dataset.when].value;
    const field = input.closest(".field");
    field.hidden = !input.dataset.values.split(" ").includes(value);
    // Out of sight, a wrong value would stop the form with no word of why.
    for (const part of field.querySelectorAll("input, select")) part.disabled = field.hidden;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if ("themeSwitch" in button.dataset) switchTheme();
  if ("copy" in button.dataset) copy(button);
  if ("menu" in button.dataset) button.ariaExpanded = button.ariaExpanded !== "true";
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !event.ctrlKey && !event.metaKey) waitForEdits(event, () => link.click());
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.fold[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

// A menu hangs from the right of its button, unless that would leave the screen.
function keepOnScreen({ target }) {
  if (!target.matches?.("details.fold[open]")) return;
  const list = target.querySelector("div");
  list.style.translate = "";
  list.style.translate = `${Math.max(0, 8 - list.getBoundingClientRect().left)}px`;
}

document.addEventListener("toggle", keepOnScreen, true);
document.addEventListener("click", ({ target }) => closeMenus(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  waitForEdits(event, () => form.requestSubmit(submitter));
  if (event.defaultPrevented) return;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.defaultPrevented || form.method !== "post") return;
  markSent(form);
  const token = form.elements.csrfmiddlewaretoken;
  if (token) token.value = csrfToken() ?? token.value;
});

function showFirstError() {
  const field = document.querySelector("main .field.invalid");
  field?.closest("details")?.setAttribute("open", "");
  field?.querySelector("input, select, textarea")?.focus({ preventScroll: true });
  const error = document.querySelector("main form .notice.error");
  (field ?? error)?.scrollIntoView({ block: "center" });
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tickAll) return;
  for (const box of target.form.querySelectorAll(`[name="${target.dataset.tickAll}"]`)) {
    box.checked = target.checked;
  }
});

document.addEventListener("change", showFieldsThatApply);
document.addEventListener("htmx:afterSwap", showFieldsThatApply);
showFieldsThatApply();
addEventListener("pageshow", showFieldsThatApply);
showFirstError();
