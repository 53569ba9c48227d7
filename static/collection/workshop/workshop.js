// A faction's page shows one part at a time, in the faction's colours, without reloading.

import { hasUnsaved, saveWhatIsTyped } from "./saving.js";

const main = document.getElementById("main");
const partOf = ({ pathname, search }) => pathname + search;
let shown = partOf(location);

// The site's policy forbids style attributes, so the cover's colours reach the page from here.
function paint() {
  const { main: field, accent } = main.querySelector(".page-head").dataset;
  main.style.setProperty("--livery", field);
  main.style.setProperty("--trim", accent);
}

async function show(address) {
  const focused = document.activeElement;
  const list = [".chapters", ".parts .tabs"].find((each) => focused.closest(each)) ?? ".rail";
  const railScroll = main.querySelector(".rail")?.scrollTop ?? 0;
  const editors = main.querySelector(".editors");
  editors?.toggleAttribute("inert", true); // Whatever was typed now would be drawn over.
  const options = { source: main, target: main, select: "#main > *" };
  await htmx.ajax("get", address, options).catch(() => {}); // edits.js tells of a failure.
  editors?.removeAttribute("inert");
  shown = partOf(location);
  main.querySelector(".rail")?.scrollTo({ top: railScroll });
  revealOpenChip();
  const here = document.getElementById(focused.id) ?? main.querySelector(`${list} [aria-current]`);
  if (document.activeElement === document.body) here?.focus({ preventScroll: true });
  const tabs = main.querySelector(".parts");
  if (tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
}

function revealOpenChip() {
  const chip = main.querySelector(".rail [aria-current]");
  chip?.scrollIntoView({ block: "nearest", inline: "center", container: "nearest" });
}

function visit(address) {
  if (hasUnsaved() && !confirm("Your last change is not saved. Leave it?")) return;
  if (partOf(new URL(address, location)) !== partOf(location)) history.pushState(null, "", address);
  show(address);
}

// What is being typed joins the queue first, and site.js holds the click until it is saved.
document.addEventListener("click", ({ target }) => target.closest("a") && saveWhatIsTyped(), true);

addEventListener("click", (event) => {
  if (event.target.closest("[data-reload]")) return show(location.href);
  const link = event.target.closest("a[data-part]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.href);
});

addEventListener("popstate", () => {
  if (partOf(location) === shown) return; // Only the fragment has changed.
  saveWhatIsTyped();
  afterEdits(() => show(location.href));
});

function afterEdits(then) {
  if (document.body.classList.contains("saving")) setTimeout(afterEdits, 50, then);
  else then();
}

document.addEventListener("visit", ({ detail }) => afterEdits(() => visit(detail.address)));
document.addEventListener("htmx:afterSettle", paint);
main.setAttribute("hx-sync", "this:replace");
main.setAttribute("hx-disinherit", "hx-sync");
paint();
revealOpenChip();
