// An editor's form saves itself: when a control changes, and during a pause in typing.
// It is never redrawn by a reply, so whatever could not be saved stays in it.

const PAUSE_MS = 600;

const timers = new Map();
const lastSent = new WeakMap();
const editorOf = (element) => element.closest?.("form.editor");
const statusOf = (form) => form.querySelector(".status");
const filesOf = (form) => [...form.querySelectorAll("[type=file]")].filter((f) => f.files.length);

export const hasUnsaved = () => Boolean(document.querySelector(".editor [data-unsaved]"));
export const saveWhatIsTyped = () => [...timers.keys()].forEach((form) => save(form));

function save(form, { again = false } = {}) {
  clearTimeout(timers.get(form));
  timers.delete(form);
  // A file that is too large has its own note, and must not hold up the rest.
  for (const field of filesOf(form)) if (field.validity.customError) field.value = "";
  const values = String(new URLSearchParams(new FormData(form)));
  const isNews = values !== lastSent.get(form) || filesOf(form).length;
  if (!isNews && !again) return;
  lastSent.set(form, values);
  htmx.trigger(form, "edited");
}

document.addEventListener("input", ({ target }) => {
  const form = editorOf(target);
  if (!form) return;
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(save, PAUSE_MS, form));
});

addEventListener("change", ({ target }) => editorOf(target) && save(editorOf(target)));

function saveOnEnter(event) {
  if (!editorOf(event.target)) return;
  event.preventDefault();
  save(event.target);
}

document.addEventListener("submit", saveOnEnter, { capture: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-overwrite], [data-retry]");
  if (!button) return;
  const { overwrite } = button.dataset;
  if (overwrite) button.closest("[data-revision]").dataset.revision = overwrite;
  save(editorOf(button), { again: true });
});

function routeUploads({ detail }) {
  if (detail.elt.matches("form.editor") && filesOf(detail.elt).length) {
    detail.path = detail.elt.dataset.upload;
  }
}

document.addEventListener("htmx:configRequest", routeUploads, { capture: true });

// The revision is added as an edit leaves the queue, because each edit before it has raised it.
addEventListener("htmx:configRequest", ({ detail, defaultPrevented }) => {
  if (defaultPrevented || !detail.elt.matches("form.editor")) return;
  const status = statusOf(detail.elt);
  detail.parameters.set(status.dataset.revisionName, status.firstElementChild.dataset.revision);
});

function markFaults(form) {
  const faults = [...form.querySelectorAll("[data-fault]")].map((fault) => fault.dataset.fault);
  for (const control of form.querySelectorAll("[name]")) {
    control.ariaInvalid = faults.includes(control.name) ? "true" : null;
  }
}

function offerRetry(form) {
  const notice = document.getElementById("not-sent").content.firstElementChild.cloneNode(true);
  notice.dataset.revision = statusOf(form).firstElementChild.dataset.revision;
  statusOf(form).replaceChildren(notice);
  lastSent.delete(form);
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  if (elt.matches("form.editor")) (successful ? markFaults : offerRetry)(elt);
  else if (successful && elt.matches(".comparison input")) {
    elt.defaultValue = elt.value;
    const price = elt.closest("tr").querySelector(".priced-at");
    price.querySelector("progress").value = price.querySelector("b").textContent;
  }
});

addEventListener("beforeunload", (event) => {
  if (timers.size || hasUnsaved()) event.preventDefault();
  saveWhatIsTyped();
});
