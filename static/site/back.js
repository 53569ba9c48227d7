// Back shows what is true now, with nothing typed lost. The server tells browsers not to store a
// player's pages, so most are fetched afresh; this puts back what was typed into them.

import { refresh } from "./edits.js";
import { askAgainFor, chosenFiles } from "./files.js";

// A page may rewrite its own address, so this is read each time.
const key = () => `typed:${location.pathname}${location.search}`;
const NEVER_KEPT = "[type=password], [type=file], [name=csrfmiddlewaretoken], [autocomplete=off]";

const typedIn = new Set();
const forms = () => [...document.querySelectorAll("main form[method=post]")];
const fields = (form) =>
  [...form.querySelectorAll("input, select, textarea")].filter((f) => !f.matches(NEVER_KEPT));
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const signature = (form) => `${forms().indexOf(form)} ${form.getAttribute("action")}`;

function draftOf(form) {
  const shown = fields(form).filter((field) => field.type !== "hidden");
  return {
    form: signature(form),
    sent: "sent" in form.dataset,
    revision: form.elements.revision?.value,
    // A data-rows part holds rows that the player adds and removes.
    rows: [...form.querySelectorAll("[data-rows]")].map((part) => part.innerHTML),
    files: chosenFiles(form),
    values: Object.fromEntries(shown.map((f) => [nameOf(f), isTicked(f) ? f.checked : f.value])),
  };
}

function restore(draft) {
  const form = forms().find((form) => signature(form) === draft.form);
  const revision = form?.elements.revision;
  if (!form || (draft.sent && revision?.value !== draft.revision)) return;
  if (revision) revision.value = draft.revision;
  form.querySelectorAll("[data-rows]").forEach((part, n) => (part.innerHTML = draft.rows[n]));
  for (const field of fields(form).filter((field) => nameOf(field) in draft.values)) {
    field[isTicked(field) ? "checked" : "value"] = draft.values[nameOf(field)];
  }
  askAgainFor(form, draft.files ?? {});
  for (const type of ["input", "change"]) form.dispatchEvent(new Event(type, { bubbles: true }));
}

// The last form that was sent keeps its token, so that sent again it leads to what it made.
export function markSent(form) {
  form.dataset.sent = "";
  const sent = { page: key(), form: signature(form), token: form.elements.once?.value };
  sessionStorage.setItem("sent", JSON.stringify(sent));
}

function restoreToken() {
  const sent = JSON.parse(sessionStorage.getItem("sent"));
  if (sent?.page !== key() || !sent.token) return;
  const field = forms().find((form) => signature(form) === sent.form)?.elements.once;
  if (field) field.value = sent.token;
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[method=post]:not([hx-post])");
  if (form) typedIn.add(form);
});

addEventListener("pagehide", () => {
  const drafts = forms().filter((form) => typedIn.has(form)).map(draftOf);
  if (drafts.length) sessionStorage.setItem(key(), JSON.stringify(drafts));
  else sessionStorage.removeItem(key());
});

addEventListener("pageshow", ({ persisted }) => {
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!persisted) {
    if (!cameBack) return;
    JSON.parse(sessionStorage.getItem(key()) ?? "[]").forEach(restore);
    restoreToken();
  } else if (document.querySelector("[data-live]")) refresh();
  // The browser kept the whole page in memory, as it was.
  else if (!typedIn.size && navigator.onLine && document.body.hasAttribute("hx-headers")) {
    location.reload();
  }
});
