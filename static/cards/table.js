// Table mode. Every tick is saved at once in this browser, and nothing needs the network.
// For a fixture, ticks are also exchanged with the other phone whenever the server is in reach.

const { fleet: subject, edition, worker, scoresheet } = document.documentElement.dataset;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = byId("table");
const inputs = all("input", form);
const report = byId("report");
const offline = byId("offline");
const Ticks = scoresheet ? SharedTicks : OwnTicks;
const ticks = new Ticks(`table:${subject}`, () => (byId("unsaved").hidden = false), scoresheet);
const POLL = 2000;

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isLost = (ship) => ship.querySelector(".lost input").checked;
const killsOf = (ship) => valueOf(ship.querySelector(".kills input"));
const blankOf = (input) => (input.type === "number" ? Number(input.min) : 0);

function valueOf(input) {
  if (input.type === "checkbox") return Number(input.checked);
  if (input.type === "radio") return Number(input.value);
  return Math.min(Math.max(Math.trunc(input.value) || 0, input.min), input.max);
}

function labelOf(input) {
  const own = input.dataset.label ?? input.getAttribute("aria-label") ?? input.labels[0].innerText;
  const parts = [input.closest(".ship")?.dataset.name, own.trim()];
  return [...parts.filter(Boolean).join(": ")].slice(0, 240).join("");
}

// Screen readers announce a status whenever it is written, so only news is.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tallyOf(ships) {
  const lost = ships.filter(isLost);
  const points = counted(sum(lost.map((ship) => Number(ship.dataset.points))), "pt");
  return `${counted(sum(ships.map(killsOf)), "kill")} · ${lost.length} of ${ships.length} lost (${points})`;
}

function isWrecked(ship) {
  return all("[data-vital]:checked", ship).length >= ship.dataset.destroyedAt;
}

// Fields are named by ship, so ticks stay with their ship when the line-up changes.
function show() {
  const values = ticks.values();
  for (const input of inputs) {
    const value = values[input.name] || blankOf(input);
    if (input.type === "checkbox") input.checked = value > 0;
    else if (input.type === "radio") input.checked = value === valueOf(input);
    else if (value !== valueOf(input)) input.value = value;
  }
  // The boxes that wreck a ship may have been ticked on different phones.
  for (const ship of all(".ship").filter((ship) => isWrecked(ship) && !isLost(ship))) {
    setLost(ship, true);
  }
  for (const column of all("[data-scores]")) {
    const points = all("[data-worth]", column).map((row) => row.dataset.worth * valueOf(row.querySelector("input")));
    write(column.querySelector("output"), `${sum(points)} VP`);
  }
  if (scoresheet) showGame();
  else showFleet();
}

function showFleet() {
  const ships = all(".ship");
  write(byId("tally"), tallyOf(ships));
  const lost = [...ships.keys()].filter((place) => isLost(ships[place]));
  const ids = ships.map((ship) => ship.dataset.id);
  if (report) report.search = `lost=${lost}&kills=${ships.map(killsOf)}&ships=${ids}`;
}

function showGame() {
  const { round } = form.elements;
  const score = all(".score input").map(valueOf).join("–");
  write(byId("tally"), round ? `Round ${valueOf(round)} · Score ${score}` : "");
  for (const side of all(".side:has(.ship)")) {
    write(side.querySelector(".losses"), tallyOf(all(".ship", side)));
  }
  write(byId("waiting"), ticks.waiting ? `${counted(ticks.waiting, "tick")} to send.` : "");
  list("unused", ticks.unused.map(whyUnused));
  const strays = Object.entries(ticks.marks()).filter(([name]) => !form.elements[name]);
  list("strays", strays.filter(([, { value }]) => round && value).map(([, mark]) => mark.label));
}

function list(id, lines) {
  const items = byId(id).querySelector("ul");
  byId(id).hidden = !lines.length;
  if (items.textContent === lines.join("")) return;
  const item = (line) => Object.assign(document.createElement("li"), { textContent: line });
  items.replaceChildren(...lines.map(item));
}

function inWords(name, value) {
  const named = inputs.filter((input) => input.name === name);
  if (named[0]?.type === "checkbox") return value ? "ticked" : "clear";
  if (named[0]?.type !== "radio") return value;
  return named.find((radio) => valueOf(radio) === value)?.labels[0].innerText.trim() ?? "no one";
}

function whyUnused({ name, label, value, stands, late }) {
  if (late) return `${label}${value === 1 ? "" : ` (${value})`} came after the battle was closed.`;
  const [ours, theirs] = [value, stands].map((each) => inWords(name, each));
  return `${label} was ${ours} here, but ${theirs} on the other phone, which stands.`;
}

const record = (input) => ticks.set(input.name, valueOf(input), labelOf(input));

function setLost(ship, lost) {
  const box = ship.querySelector(".lost input");
  box.checked = lost;
  record(box);
}

// Each scoring of an objective adds its points to its side's score.
function score(input) {
  const objective = input.closest("[data-adds-to]");
  if (!objective) return;
  const total = form.elements[objective.dataset.addsTo];
  const more = valueOf(input) - (ticks.values()[input.name] || 0);
  total.value = valueOf(total) + more * objective.dataset.worth;
  record(total);
}

function tick(input) {
  score(input);
  record(input);
  const ship = input.closest(".ship");
  // Clearing the very box that wrecked a ship brings it back.
  if ("vital" in input.dataset && !input.checked) {
    const full = all("[data-vital]:checked", ship).length + 1;
    if (full === Number(ship.dataset.destroyedAt)) setLost(ship, false);
  }
  show();
  share();
}

function clear() {
  for (const [name, value] of Object.entries(ticks.values())) {
    if (value) ticks.set(name, 0, ticks.marks?.()[name].label);
  }
  show();
  share();
}

let sharing = null;
let latest;

// One exchange at a time, and another straight after if more was ticked meanwhile.
function share() {
  if (!scoresheet) return null;
  return (sharing ??= exchange().finally(() => (sharing = null)));
}

async function exchange() {
  try {
    do {
      const sheet = await ticks.exchange();
      offline.hidden = true;
      show();
      if (latest && latest !== sheet.latest) checkIn();
      latest = sheet.latest;
    } while (ticks.waiting);
  } catch {
    offline.hidden = Boolean(ticks.gone);
  }
  byId("signed-out").hidden = !ticks.signedOut;
  byId("gone").hidden = !ticks.gone;
  if (report) report.hidden = Boolean(ticks.gone);
}

// The report is filled in from the server's marks, so this phone's go first.
async function openReport(event) {
  event.preventDefault();
  const unused = ticks.unused.length;
  await share();
  if (!offline.hidden) alert("The report needs a connection. Your ticks are kept until then.");
  // A tick that has just proved unusable is read first.
  else if (ticks.unused.length === unused && !ticks.gone) location.assign(report.href);
}

// This page may have come from a cache. Asking for it again shows whether the server is in reach
// and brings in any change to the ships or to who may see them. If there is none, the copy is renewed.
async function checkIn() {
  try {
    // Asked around the cache, because a failed request through it can throw the copy away.
    const signal = AbortSignal.timeout(8000);
    const reply = await fetch(location.href, { cache: "no-store", signal });
    const html = await reply.clone().text();
    // Any other answer is a server in trouble, or the sign-in page of a hall's wifi.
    offline.hidden = reply.status === 404 || html.includes(`data-fleet="${subject}"`);
    if (!offline.hidden) return;
    await keep(reply);
    // A battle that has been withdrawn stays on the screen, so that its ticks can be copied.
    if (scoresheet && reply.status === 404) return;
    if (!html.includes(`data-edition="${edition}"`)) location.reload();
    else await renew();
  } catch {
    offline.hidden = false;
  }
}

// Kept alive, because a request that is cancelled by leaving the page throws the copy away too.
async function renew() {
  const renewed = await fetch(location.href, { cache: "no-cache", keepalive: true });
  await renewed.blob();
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

form.addEventListener("input", ({ target }) => tick(target));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  if (target.type === "number") target.value = valueOf(target);
});
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.dataset.step) {
    const input = target.parentElement.querySelector("input");
    input.stepUp(target.dataset.step);
    tick(input);
  } else if (target.id === "clear" && confirm(target.dataset.confirm)) {
    clear();
  } else if (target.id === "dismiss") {
    ticks.dismissUnused();
    show();
  } else if (target === report && scoresheet) {
    openReport(event);
  }
});

// With no service worker a reload needs the server, so let the browser ask first.
addEventListener("beforeunload", (event) => {
  if (!offline.hidden && !navigator.serviceWorker?.controller) event.preventDefault();
});
const catchUp = () => Promise.all([checkIn(), share()]);
addEventListener("storage", show);
addEventListener("pageshow", show);
addEventListener("online", catchUp);
addEventListener("offline", () => (offline.hidden = false));
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
if (scoresheet && inputs.length) setInterval(() => document.hidden || share(), POLL);

show();
catchUp().then(() => (form.dataset.checkedIn = ""));
