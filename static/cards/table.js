// Table mode. Every tick is saved at once in this browser, and nothing needs the network.

const { fleet, edition, worker } = document.documentElement.dataset;
const form = document.getElementById("table");
const inputs = [...form.querySelectorAll("input")];
const report = document.getElementById("report");
const offline = document.getElementById("offline");
const STORE = `table:${fleet}`;

const killsIn = (input) => Math.min(Math.max(Math.trunc(input.value) || 0, 0), input.max);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function showTally() {
  const ships = [...form.querySelectorAll(".ship")];
  const kills = ships.map((ship) => killsIn(ship.querySelector(".kills input")));
  const lost = [...ships.keys()].filter((place) => ships[place].querySelector(".lost :checked"));
  const points = sum(lost.map((place) => Number(ships[place].dataset.points)));
  document.getElementById("tally").textContent =
    `${counted(sum(kills), "kill")} · ${lost.length} of ${ships.length} lost (${counted(points, "pt")})`;
  if (report) report.search = `lost=${lost}&kills=${kills}`;
}

// Fields are named by ship id, so ticks stay with their ship when the fleet is edited.
function restore() {
  let saved = {};
  try {
    saved = JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    // Blocked or damaged: start clean. Saving says so if it fails too.
  }
  for (const input of inputs) {
    if (input.type === "checkbox") input.checked = input.name in saved;
    else input.value = saved[input.name] ?? 0;
  }
  showTally();
}

function save() {
  showTally();
  try {
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries(new FormData(form))));
  } catch {
    document.getElementById("unsaved").hidden = false;
  }
}

// This page may have come from a cache. Asking for it again shows whether the server is in reach
// and brings in any change to the fleet or to who may see it. If there is none, the copy is renewed.
async function checkIn() {
  try {
    // Asked around the cache, because a failed request through it can throw the copy away.
    const signal = AbortSignal.timeout(8000);
    const reply = await fetch(location.href, { cache: "no-store", signal });
    const html = await reply.clone().text();
    // Any other answer is a server in trouble, or the sign-in page of a hall's wifi.
    offline.hidden = reply.status === 404 || html.includes(`data-fleet="${fleet}"`);
    if (!offline.hidden) return;
    await keep(reply);
    if (!html.includes(`data-edition="${edition}"`)) location.reload();
    else await fetch(location.href, { cache: "no-cache" }).then((renewed) => renewed.blob());
  } catch {
    offline.hidden = false;
  }
}

// Browsers allow a service worker on HTTPS and localhost only.
async function keep(reply) {
  if (!navigator.serviceWorker) return;
  try {
    const cache = await caches.open("table");
    // The old copy goes first: if the new one cannot be stored, it must not be served for ever.
    await cache.delete(reply.url, { ignoreVary: true });
    if (!reply.ok) return;
    await cache.put(reply.url, reply);
    await cache.addAll([document.querySelector("link[rel=stylesheet]").href, import.meta.url]);
    await navigator.serviceWorker.register(worker, { updateViaCache: "none" });
  } catch {
    // Some private windows refuse both. The ordinary cache still holds the page.
  }
}

form.addEventListener("input", save);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  if (target.type === "number") target.value = killsIn(target);
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.step) {
    target.parentElement.querySelector("input").stepUp(target.dataset.step);
    save();
  } else if (target.id === "clear" && confirm("Clear every tick, kill and loss?")) {
    form.reset();
    save();
  }
});

// With no service worker a reload needs the server, so let the browser ask first.
addEventListener("beforeunload", (event) => {
  if (!offline.hidden && !navigator.serviceWorker?.controller) event.preventDefault();
});
addEventListener("storage", restore);
addEventListener("pageshow", restore);
addEventListener("online", checkIn);
addEventListener("offline", () => (offline.hidden = false));
document.addEventListener("visibilitychange", () => document.hidden || checkIn());

restore();
checkIn().then(() => (form.dataset.checkedIn = ""));
