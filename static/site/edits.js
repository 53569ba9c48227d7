// Every htmx request that changes something goes through one queue. docs/architecture.md has the
// attributes that a page may use.

import { say } from "./toast.js";

const PATIENCE_MS = 30_000;
const RETRY_MS = 3000;

const queue = []; // The first is under way. Each has `run`, and an edit has what `capture` gives it.
let sending = null; // The edit that htmx is being handed at this moment.
let leaving = false;

const pendingEdits = () => queue.filter((job) => job.path);
const current = (element) => (element.isConnected ? element : document.getElementById(element.id));

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

async function enqueue(job) {
  if (queue.push(job) > 1) return;
  document.body.classList.add("saving");
  await null; // htmx must first let go of the control whose request this was.
  while (queue.length && !leaving) {
    await queue[0].run().catch(reportError);
    queue.shift();
  }
  queue.length = 0;
  leaving = false;
  document.body.classList.remove("saving");
}

// Holds back an event that would leave the page until the edits before it are answered.
export function waitForEdits(event, again) {
  if (!pendingEdits().length) return;
  event.preventDefault();
  enqueue({ run: async () => setTimeout(again) });
}

// Redraws each data-live part of the page from the server, and keeps trying until it can.
export function refresh() {
  if (document.querySelector("[data-live]")) enqueue({ run: redrawLiveParts });
}

async function redrawLiveParts() {
  let page;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(location.href, { cache: "no-store", signal });
    if (reply.redirected || reply.status === 404) return location.assign(reply.url);
    if (!reply.ok) throw new Error(reply.statusText);
    page = new DOMParser().parseFromString(await reply.text(), "text/html");
  } catch {
    document.body.classList.add("stale");
    return void setTimeout(refresh, RETRY_MS);
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) htmx.swap(part, fresh.outerHTML, { swapStyle: "outerHTML" });
  }
  document.body.classList.remove("stale");
}

// All that the request needs, because an earlier reply may redraw the control before its turn.
function capture({ elt, verb, path, formData, target, triggeringEvent: event }) {
  const inherited = (name) => elt.closest(`[${name}]`)?.getAttribute(name);
  const control = event?.submitter ?? (event?.type === "change" ? event.target : elt);
  const edit = {
    ...{ elt, verb, path, formData, target, control },
    swap: inherited("hx-swap"),
    select: inherited("hx-select"),
    chosen: event?.type === "change" ? { value: control.value, checked: control.checked } : null,
    repeats: Boolean(control.closest("[data-repeat]")),
    signature: `${verb} ${path} ${new URLSearchParams(formData)}`,
    run: () => send(edit),
  };
  return edit;
}

async function send(edit) {
  const { verb, path, swap, select } = edit;
  const [source, target] = [current(edit.elt) ?? document.body, current(edit.target)];
  sending = edit;
  const options = { source, target: target ?? document.body, swap: target ? swap : "none", select };
  // Were the control itself marked busy, htmx would keep its next request from this queue.
  source.setAttribute("hx-sync", "head");
  htmx.ajax(verb, path, options).catch(() => {});
  source.removeAttribute("hx-sync");
  sending = null;
  const { xhr } = edit;
  if (!xhr) return;
  await new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  if (!leaving && (xhr.status === 0 || xhr.status >= 400)) fail(edit, xhr);
}

function reason(xhr) {
  if (xhr.status === 0) return "The server cannot be reached.";
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return plain ? xhr.responseText : `That did not work (error ${xhr.status}). Reload the page.`;
}

function fail(edit, xhr) {
  // Without an answer, the change may have been stored all the same.
  const unknown = xhr.status === 0 || xhr.status >= 500;
  say(unknown ? `${reason(xhr)} Your change may not be saved.` : reason(xhr));
  const source = current(edit.elt);
  if (edit.chosen) showSavedValue(current(edit.control));
  else if (unknown && source?.closest("[data-live]")) {
    source.querySelectorAll("select").forEach(showSavedValue);
  }
  edit.chosen = null;
  if (xhr.status !== 400) refresh();
}

function showSavedValue(control) {
  if (!control) return;
  const saved = (option) => option.defaultSelected;
  if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex(saved));
  else if (control.type === "checkbox") control.checked = control.defaultChecked;
  else if (control.type === "radio") control.form?.reset();
  else control.value = control.defaultValue;
}

// A reply knows nothing of the choices made since its request was sent.
function showWaitingChoices() {
  const waiting = pendingEdits().filter((edit) => edit.chosen && !edit.xhr);
  for (const { control, chosen } of [...waiting, ...(browsed ? [browsed] : [])]) {
    if (control.type !== "file") Object.assign(current(control) ?? {}, chosen);
  }
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent, issueRequest } = event.detail;
  const question = triggeringEvent?.submitter?.dataset.confirm ?? elt.dataset.confirm;
  if (sending || (question && !confirm(question))) event.preventDefault();
  if (sending) issueRequest(true)?.catch(() => {}); // `send` reads the outcome from the request.
});

document.addEventListener("htmx:configRequest", (event) => {
  const request = event.detail;
  // Signing in again, in any tab, changes the token.
  if (csrfToken()) request.headers["X-CSRFToken"] = csrfToken();
  if (sending) {
    sending.formData.delete("csrfmiddlewaretoken");
    Object.assign(request, { parameters: sending.formData, errors: [], timeout: PATIENCE_MS });
    return;
  }
  const isPreview = request.elt.getAttribute("hx-sync") === "this:replace";
  if (request.verb === "get" || isPreview || request.errors.length) return;
  event.preventDefault();
  const edit = capture(request);
  if (!edit.repeats && tap) tap.edited = true;
  if (edit.repeats || edit.signature !== pendingEdits().at(-1)?.signature) enqueue(edit);
});

const editsRequests = new WeakSet();

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  if (!sending) return;
  sending.xhr = xhr;
  editsRequests.add(xhr);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  const leaves = xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
  if (leaves && queue.length) leaving = true;
});

document.addEventListener("refresh", refresh); // A reply may ask for it, in HX-Trigger.
document.addEventListener("htmx:afterSettle", showWaitingChoices);

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr } }) => {
    if (!editsRequests.has(xhr)) say(reason(xhr));
  });
}

addEventListener("beforeunload", (event) => {
  if (pendingEdits().length && !leaving) event.preventDefault();
});

// The second tap of a double tap is dropped, whatever a redraw has put under the finger.
let tap = null;

function isSecondTap({ detail, pointerType, timeStamp, x, y }) {
  // Not every phone counts its taps.
  const near = Math.hypot(x - tap.x, y - tap.y) < 24 && timeStamp - tap.timeStamp < 400;
  return detail > 1 || (pointerType === "touch" && near);
}

function noteTap(event) {
  if (!event.isTrusted) return;
  if (tap?.edited && isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else tap = { x: event.x, y: event.y, timeStamp: event.timeStamp };
}

document.addEventListener("click", noteTap, { capture: true });

// A closed list changes at each arrow key or letter. The choice is made by Enter, or by leaving.
let keyed = null;
let browsed = null;

function choose() {
  const list = browsed && current(browsed.control);
  browsed = null;
  if (list && !list.selectedOptions[0]?.defaultSelected) {
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("select")) return;
  if (browsed && ["Enter", "Escape"].includes(event.key)) {
    event.preventDefault();
    if (event.key === "Escape") showSavedValue(event.target);
    return choose();
  }
  keyed = event.target;
  // A key that opens the list changes nothing at once, and a choice from the open list is final.
  setTimeout(() => (keyed = null), 100);
});

function holdBrowsing(event) {
  const list = event.target;
  const trigger = list.closest("[hx-post]");
  const saves = trigger === list || trigger?.getAttribute("hx-trigger")?.includes("change");
  if (!saves || !event.isTrusted) return;
  browsed = list === keyed ? { control: list, chosen: { value: list.value } } : null;
  if (browsed) event.stopPropagation();
}

document.addEventListener("change", holdBrowsing, { capture: true });

document.addEventListener("focusout", ({ target }) => {
  // A redraw takes the focus away too, and then gives it back.
  if (browsed) queueMicrotask(() => document.activeElement.id !== target.id && choose());
});
