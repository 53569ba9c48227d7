// The replay's controls and clock. A moment is a beat's index, and `#t=12` links to it.

import { Board } from "./board.js";

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("replay-data").textContent);
const { beats, ships } = data;
const last = beats.length - 1;
const board = new Board(element("board"), data);
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
// The battle starts once every ship is on the table.
const first = beats.findLastIndex((beat) => beat.places && !beat.round);

let [index, progress, playing, states, view, wanted, clock] = [0, 1, false];

function statesAt(moment) {
  const all = new Map(ships.map(({ id }) => [id, { gauges: [], tag: "" }]));
  for (const beat of beats.slice(0, moment + 1)) {
    for (const [id, pose] of Object.entries(beat.places ?? {})) all.get(id).pose = pose;
    for (const [id, gauges] of Object.entries(beat.gauges ?? {})) all.get(id).gauges = gauges;
    for (const [id, tag] of Object.entries(beat.tags ?? {})) all.get(id).tag = tag;
    if (beat.path) all.get(beat.ship).pose = beat.path.at(-1);
    if (beat.leaves) all.get(beat.ship).gone = beat.leaves;
  }
  return all;
}

function html(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function statusOf({ id, side, name }) {
  const { gauges, gone, tag } = states.get(id);
  const gauge = ([label, value, most]) => {
    const boxes = Array.from({ length: most }, (_, box) => html("i", box < value ? "harm" : ""));
    return html("span", "", label, html("span", "visually-hidden", ` ${value} of ${most}`), ...boxes);
  };
  const heading = [html("b", `side-${side}`, name), " ", html("span", "muted", gone ?? tag)];
  return html("li", gone ? "gone" : "", ...heading, html("div", "gauges", ...gauges.map(gauge)));
}

function aim() {
  const beat = beats[index];
  const inPlay = [...states].filter(([id, { pose, gone }]) => pose && (!gone || id === beat.ship));
  const poses = [...inPlay.map(([, { pose }]) => pose), ...(beat.path ?? [])];
  wanted = board.frame(element("follow").checked && index < last ? poses : []);
}

function show(moment, { animate = false } = {}) {
  index = Math.max(0, Math.min(last, moment));
  progress = animate ? 0 : 1;
  states = statesAt(index);
  const beat = beats[index];
  element("round").textContent = beat.round ? `Round ${beat.round}` : "Set-up";
  element("caption").replaceChildren(beat.text, ...(beat.dice ?? []).flatMap((die) => [" ", html("kbd", "", die)]));
  element("scrub").value = index;
  element("moment").value = new URL(`#t=${index}`, location).href;
  element("status").replaceChildren(...ships.map(statusOf));
  board.turnTo(index, states);
  aim();
  if (!animate || calm) view = wanted;
  paint();
  wake();
}

function paint() {
  board.animate(index, states, calm ? 1 : Math.min(1, progress));
  board.look(view);
}

function tick(now) {
  const elapsed = Math.max(0, Math.min(100, now - clock));
  const beat = beats[index];
  const lasts = beat.major ? 1100 : beat.shot ? 750 : beat.path ? 550 : 180;
  progress += (elapsed * element("speed").value) / lasts;
  view = view.map((value, axis) => value + (wanted[axis] - value) * Math.min(1, elapsed / 450));
  clock = undefined;
  paint();
  if (playing && progress >= 1) index < last ? show(index + 1, { animate: true }) : play(false);
  const settled = view.every((value, axis) => Math.abs(value - wanted[axis]) < 0.02);
  if (playing || progress < 1 || !settled) wake();
}

function wake() {
  if (clock !== undefined) return;
  clock = performance.now();
  requestAnimationFrame(tick);
}

function play(on) {
  playing = on;
  element("play").textContent = on ? "Pause" : "Play";
  // A screen reader follows single steps, and is spared the running commentary.
  element("caption").ariaLive = on ? "off" : "polite";
  if (on && index === last) show(first);
  wake();
}

function jump(moment, options) {
  play(false);
  show(moment, options);
}

function followLink() {
  const linked = /^#t=(\d+)$/.exec(location.hash);
  if (!linked) return false;
  jump(Number(linked[1]));
  element("replay").scrollIntoView({ block: "nearest" });
  return true;
}

function remember() {
  history.replaceState(null, "", `#t=${index}`);
}

element("scrub").max = last;
element("scrub").addEventListener("input", ({ target }) => jump(Number(target.value)));
element("scrub").addEventListener("change", remember);
element("play").addEventListener("click", () => (play(!playing), remember()));
element("back").addEventListener("click", () => (jump(index - 1), remember()));
element("step").addEventListener("click", () => (jump(index + 1, { animate: true }), remember()));
element("follow").addEventListener("change", () => (aim(), wake()));
addEventListener("hashchange", followLink);
addEventListener("resize", wake);

show(first);
if (!followLink()) play("autoplay" in element("replay").dataset && !calm);
