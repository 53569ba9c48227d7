// The replay's controls. A moment is a beat's index, and `#t=12` links to it.

import { Board } from "./board/board.js";
import { Player } from "./board/player.js";
import { calm, clamp, html } from "./board/shapes.js";
import { caption, shipState } from "./board/words.js";

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("replay-data").textContent);
const { beats, ships, highlights } = data;
const last = beats.length - 1;
// The battle starts once every ship is on the table.
const first = Math.max(0, beats.findLastIndex((beat) => beat.places && !beat.round));
const page = document.documentElement.classList;

const board = new Board(element("board"), data);
const player = new Player(board, { onBeat: describe, onStop: () => showPlaying(false) });
const rows = ships.map(({ id }) => {
  const button = html("button", "");
  button.addEventListener("click", () => (board.inspect(id), bringIntoView()));
  element("status").append(html("li", "", button));
  return button;
});

function describe(index) {
  const beat = beats[index];
  const { scores } = board.scene;
  const score = scores ? [" · ", html("span", "side-a", scores.a), "–", html("span", "side-b", scores.b), " VP"] : [];
  element("round").replaceChildren(beat.round ? `Round ${beat.round}` : "Set-up", ...score);
  element("caption").replaceChildren(...caption(beat, element("replay").dataset.rulebook));
  element("scrub").value = index;
  ships.forEach((ship, place) => rows[place].replaceChildren(...shipState(ship, board.states.get(ship.id))));
  if (index === last) page.remove("unspoilt");
  writeLink();
}

function writeLink() {
  const link = new URL(`#t=${board.index}`, location);
  link.searchParams.delete("unspoilt");
  if (element("hide-result").checked) link.searchParams.set("unspoilt", "yes");
  element("moment").value = link.href;
}

function showPlaying(playing) {
  element("play").textContent = playing ? "Pause" : "Play";
  // A screen reader follows single steps, and is spared the running commentary.
  element("caption").ariaLive = playing ? "off" : "polite";
}

function play() {
  if (board.index === last) player.jump(first);
  showPlaying(true);
  player.playOn();
}

function jump(index) {
  player.jump(clamp(index, 0, last));
  history.replaceState(null, "", `#t=${board.index}`);
}

function step() {
  jump(board.index + 1);
  player.play([board.index]);
}

const bringIntoView = () => element("replay").scrollIntoView({ block: "nearest" });

function followLink() {
  const linked = /^#t=(\d+)$/.exec(location.hash);
  if (!linked) return false;
  jump(Number(linked[1]));
  bringIntoView();
  return true;
}

function markKills() {
  beats.forEach((beat, index) => {
    if (beat.leaves !== "destroyed") return;
    const mark = Object.assign(html("span", `side-${board.ships.get(beat.ship).side}`, "✕"), { title: beat.text });
    mark.style.left = `${(100 * index) / last}%`;
    mark.addEventListener("click", () => jump(index));
    element("marks").append(mark);
  });
}

function hideResult(hidden) {
  localStorage.setItem("hide-results", hidden ? "yes" : "no");
  page.toggle("unspoilt", hidden);
  writeLink();
}

const on = (id, type, act) => element(id).addEventListener(type, ({ target }) => act(target));
on("scrub", "input", ({ value }) => player.jump(Number(value)));
on("scrub", "change", ({ value }) => jump(Number(value)));
on("play", "click", ({ textContent }) => (textContent === "Pause" ? jump(board.index) : play()));
on("back", "click", () => jump(board.index - 1));
on("step", "click", step);
on("speed", "change", ({ value }) => (player.speed = Number(value)));
on("highlights", "click", () => (showPlaying(true), player.play(highlights)));
on("hide-result", "change", ({ checked }) => hideResult(checked));
on("reveal", "click", () => page.remove("unspoilt"));
addEventListener("hashchange", followLink);

board.timeline.write(beats);
element("scrub").max = last;
element("hide-result").checked = page.contains("unspoilt");
markKills();
player.jump(first);
board.camera.glide(1);
showPlaying(false);
if (!followLink() && "autoplay" in element("replay").dataset && !calm) {
  bringIntoView();
  play();
}
