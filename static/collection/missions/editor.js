// The mission editor. The board and the form show the same mission, and either one changes it.
// The server writes the victory text and finds the problems, a moment after each change.

import { Board } from "../../battles/board/board.js";
import { html } from "../../battles/board/shapes.js";
import { say } from "../../site/toast.js";
import { Grips } from "./grips.js";
import { faultsOf, kit, Piece, server, sideName } from "./pieces.js";
import { freshKey, offer, Row } from "./rows.js";

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const board = new Board(byId("board"), server.table);
const grips = new Grips(board);
const undoings = [];
let chosenPrefix = form.querySelector("#pieces .row:has(.invalid)")?.dataset.prefix;
let unsaved = Boolean(form.querySelector(".notice.error"));

const chosen = () => Piece.all().find(({ prefix }) => prefix === chosenPrefix);

function drawTable() {
  const pieces = Piece.all();
  // Exits and cargo follow from the objectives, so the server places those.
  const derived = server.table.board.features.filter(({ kind }) => ["exit", "item"].includes(kind));
  const features = [...pieces.map(({ feature }) => feature), ...derived];
  const places = pieces.filter(({ token }) => token).map(({ token, centre, heading }) => [token.id, [...centre, heading]]);
  board.setTable({ ...server.table, board: { ...server.table.board, features }, places: Object.fromEntries(places) });
  board.show(-1);
  grips.draw(pieces, chosen());
}

function drawChips() {
  const chips = byId("chips");
  const focused = chips.contains(document.activeElement) && document.activeElement.dataset.show;
  chips.replaceChildren(...Piece.all().map(({ prefix, name, side }) => {
    const chip = html("button", `small side-${side} ${faultsOf(prefix).length ? "faulty" : ""}`, name);
    Object.assign(chip, { type: "button", ariaPressed: prefix === chosenPrefix }).dataset.show = prefix;
    return chip;
  }));
  if (focused) chips.querySelector(`[data-show="${focused}"]`)?.focus({ preventScroll: true });
}

function drawRows() {
  const named = (list) => Row.of(list).map((row) => [row.text("key"), new Piece(row).name]);
  const [zones, groups] = [named("zones"), named("ships")];
  for (const row of Row.all()) {
    const task = server.titles[row.prefix];
    row.element.querySelector(".title").textContent = task ? `${row.title}: ${task}` : row.title;
    row.element.classList.toggle("faulty", faultsOf(row.prefix).length > 0);
    row.element.querySelector(".faults").textContent = faultsOf(row.prefix).join(" ");
    for (const option of row.field("side")?.options ?? []) if (option.value !== "both") option.text = sideName(option.value);
    if (row.list !== "objectives") row.element.hidden = row.prefix !== chosenPrefix;
  }
  for (const row of Row.of("objectives")) {
    const kind = row.text("kind");
    const unmarked = ["destroy", "protect"].includes(kind) ? "Choose one" : "Any ship";
    offer(row.field("zone"), [["", "Choose one"], ...zones]);
    offer(row.field("home"), [["", "Its own start"], ...zones]);
    offer(row.field("ship"), [["", unmarked], [kit.flagship, "The flagship"], ...groups]);
    row.field("round").labels[0].textContent = kind === "survive" ? "Until round" : "From round";
  }
}

function redraw() {
  drawRows();
  drawChips();
  drawTable();
  const count = server.faults.length;
  byId("verdict").textContent = count ? `${count} problem${count > 1 ? "s" : ""}` : "Ready to play";
  byId("verdict").className = count ? "bad" : "good";
  byId("undo").disabled = !undoings.length;
}

/** Tell the page, the preview and Back that the script has changed the form. */
function changed(undo) {
  if (undo) undoings.push(undo);
  for (const type of ["input", "change"]) form.dispatchEvent(new Event(type, { bubbles: true }));
}

function choose(prefix) {
  chosenPrefix = prefix;
  redraw();
  speak();
}

function speak() {
  const piece = chosen();
  byId("spoken").textContent = piece ? `${piece.name} at ${piece.place.join(", ")}, radius ${piece.layout.radius}` : "";
}

/** Give a function that puts a piece back as it now is. */
function keep({ row, layout }) {
  return () => row.set(layout);
}

function adjust(change) {
  const piece = chosen();
  if (!piece) return;
  const undo = keep(piece);
  change(piece);
  changed(undo);
  speak();
}

const FIRST_VALUES = {
  zones: () => ({ key: freshKey("zones", "zone") }),
  ships: () => ({ key: freshKey("ships", "ships"), radius: 2 }),
  terrain: ({ kind }) => ({ kind, radius: kit.terrain[kind].radius }),
  waves: () => ({}),
  objectives: () => ({}),
};

function unfold(objective) {
  objective.element.open = true;
  objective.field("kind").focus();
}

function add(button) {
  const list = button.dataset.add;
  const values = FIRST_VALUES[list](button.dataset);
  const row = Row.add(list);
  if (!row) return say(`A mission holds at most ${byId(`new-${list}`).dataset.most} of those.`);
  row.set(values);
  if (list === "objectives") {
    drawRows();
    row.set({ zone: Row.of("zones").at(-1)?.text("key") ?? "" });
    unfold(row);
  } else {
    new Piece(row).settleNear(board.camera.view);
    choose(row.prefix);
    board.svg.focus({ preventScroll: true });
  }
  changed(() => row.remove());
}

function remove(row) {
  if (!row || row.list === "start") return;
  (row.list === "objectives" ? form.querySelector("[data-add=objectives]") : board.svg).focus({ preventScroll: true });
  changed(row.remove());
}

function show(prefix, link) {
  const row = Row.find(prefix);
  if (row?.list === "objectives") return unfold(row);
  choose(prefix);
  if (link) byId("board").scrollIntoView({ block: "start" });
}

let drag;

board.input = {
  grabs(point) {
    const grip = chosen() && grips.gripAt(chosen(), point);
    const piece = grip ? chosen() : grips.pieceAt(Piece.all(), point);
    if (!piece) return false;
    const offset = piece.centre.map((value, axis) => value - point[axis]);
    const carry = (to) => piece.moveTo(to.map((value, axis) => value + offset[axis]));
    drag = { to: grip || carry, undo: keep(piece) };
    choose(piece.prefix);
    return true;
  },
  drag(point) {
    drag.to(point);
    drag.moved = true;
    drawTable();
  },
  release() {
    if (drag?.moved) changed(drag.undo);
    drag = null;
  },
  tap() {
    if (!drag) choose(undefined);
    drag = null;
  },
  nudge: (way) => adjust((piece) => piece.step(way)),
  enter() {
    const prefixes = Piece.all().map(({ prefix }) => prefix);
    choose(prefixes[(prefixes.indexOf(chosenPrefix) + 1) % prefixes.length]);
  },
};

const KEYS = {
  "[": () => adjust((piece) => piece.grow(-1)),
  "]": () => adjust((piece) => piece.grow(1)),
  r: () => adjust((piece) => piece.turn(1)),
  R: () => adjust((piece) => piece.turn(-1)),
  Delete: () => remove(chosen()?.row),
  Backspace: () => remove(chosen()?.row),
  Escape: () => choose(undefined),
};

board.svg.ariaLabel = "The table. Enter chooses the next piece, and the arrow keys move it.";
board.svg.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) KEYS[event.key]?.();
});
// The grips keep their size on the screen, so they are drawn again whenever the camera zooms.
let drawnAt;
new MutationObserver(() => {
  if (drawnAt !== board.camera.scale) grips.draw(Piece.all(), chosen());
  drawnAt = board.camera.scale;
}).observe(board.world, { attributeFilter: ["transform"] });

form.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  if (control.dataset.add) add(control);
  if ("remove" in control.dataset) remove(new Row(control.closest(".row")));
  if (control.id === "undo") (undoings.pop()(), changed());
  if (control.dataset.show) (event.preventDefault(), show(control.dataset.show, control.matches("a")));
});

// In a piece's fields, Enter means "put it there", and not "save and leave".
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".row input")) event.preventDefault();
});

// An objective to survive needs a round, and the last one is the usual choice.
byId("objectives").addEventListener("input", ({ target }) => {
  const row = new Row(target.closest(".row"));
  const lacksRound = row.text("kind") === "survive" && !row.number("round");
  if (lacksRound && target === row.field("kind")) row.set({ round: form.elements.rounds.value });
});

form.addEventListener("input", () => ((unsaved = true), redraw()));
form.addEventListener("submit", () => (unsaved = false));
byId("preview").addEventListener("htmx:afterSwap", () => (server.refresh(), redraw()));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

redraw();
