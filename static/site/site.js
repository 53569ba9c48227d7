// Small behaviours that any page can ask for with a data attribute.

const toast = document.getElementById("toast");
let toastTimer;

export function say(text) {
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 6000);
}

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
    input.closest(".field").hidden = !input.dataset.values.split(" ").includes(value);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if ("themeSwitch" in button.dataset) switchTheme();
  if ("copy" in button.dataset) copy(button);
  if ("menu" in button.dataset) button.ariaExpanded = button.ariaExpanded !== "true";
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.defaultPrevented || form.method !== "post") return;
  // A double click sends a form once.
  if (event.timeStamp - Number(form.dataset.sent ?? -Infinity) < 700) event.preventDefault();
  form.dataset.sent = event.timeStamp;
});

document.addEventListener("change", showFieldsThatApply);
document.addEventListener("htmx:afterSwap", showFieldsThatApply);
showFieldsThatApply();

document.addEventListener("htmx:sendError", () => say("The server cannot be reached. Try again."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(plain ? xhr.responseText : `That did not work (error ${xhr.status}). Reload the page.`);
});

for (const link of document.querySelectorAll("#menu a")) {
  if (location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}
