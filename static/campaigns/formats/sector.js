// A sector's map: opening a system beside it, moving by the arrow keys, zooming and printing.

const sky = document.getElementById("sky");
const dossier = document.getElementById("dossier");
const zoom = document.querySelector("[data-zoom]");
const HEADINGS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };
const LEGIBLE = 0.85; // Of the width that the server asks for.

const systems = () => [...sky.querySelectorAll("[data-system]")];
let current = null; // The id of the one system that Tab stops at.

function centreOf(system) {
  const { x, y, width, height } = system.querySelector(".reach").getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function makeCurrent(id) {
  const all = systems();
  const chosen = all.find((s) => s.dataset.system === id) ?? sky.querySelector(".yours") ?? all[0];
  for (const system of all) {
    system.setAttribute("tabindex", system === chosen ? "0" : "-1");
    if (system === chosen && dossier.open) system.setAttribute("aria-current", "true");
    else system.removeAttribute("aria-current");
  }
  current = chosen.dataset.system;
  return chosen;
}

// The nearest in that direction, where straight ahead counts as nearer than off to one side.
function neighbourOf(system, [dx, dy]) {
  const [x, y] = centreOf(system);
  const offers = systems().map((other) => {
    const [ox, oy] = centreOf(other);
    const ahead = (ox - x) * dx + (oy - y) * dy;
    return { other, ahead, cost: ahead + 2 * Math.abs((ox - x) * dy - (oy - y) * dx) };
  });
  return offers.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost)[0]?.other;
}

async function open(link) {
  const body = document.getElementById("dossier-body");
  const id = link.dataset.system;
  // Marked at once, so that a tap shows on a slow network.
  makeCurrent(id).setAttribute("aria-current", "true");
  const url = link.getAttribute("href");
  const reply = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = reply?.ok && (await reply.text());
  if (id !== current) return;
  if (!html) return location.assign(url);
  body.innerHTML = html;
  makeCurrent(id).focus({ preventScroll: true });
  dossier.show();
  dossier.querySelector("button").focus();
  const chosen = makeCurrent(id);
  const { top, left } = dossier.getBoundingClientRect();
  const [x, y] = centreOf(chosen);
  if (x > left && y > top - 40) scrollBy(0, y - top + 60);
}

function setZoom(on) {
  sky.classList.toggle("zoomed", on);
  zoom.setAttribute("aria-pressed", on);
  const [x, y] = centreOf(makeCurrent(current));
  const frame = sky.getBoundingClientRect();
  sky.scrollBy(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2);
}

if (sky) {
  setZoom(sky.clientWidth < LEGIBLE * sky.querySelector("svg").getAttribute("width"));
  sky.addEventListener("htmx:afterSwap", () => makeCurrent(current));
  zoom.addEventListener("click", () => setZoom(!sky.classList.contains("zoomed")));
  document.querySelector("[data-print-map]").addEventListener("click", () => print());
  dossier.addEventListener("close", () => makeCurrent(current).focus({ preventScroll: true }));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-system]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") dossier.close();
    const system = event.target.closest("#sky [data-system]");
    if (!system || !(event.key in HEADINGS) || event.altKey) return;
    event.preventDefault();
    const next = neighbourOf(system, HEADINGS[event.key]);
    if (next) makeCurrent(next.dataset.system).focus();
  });
}
