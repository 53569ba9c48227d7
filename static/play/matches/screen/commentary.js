// What is said beside the controls: the log, the ships, the hand and a guided game's lessons.

import { html } from "../../../battles/board/shapes.js";
import { caption, ruleLink, shipState } from "../../../battles/board/words.js";
import { button } from "./parts.js";

const element = (id) => document.getElementById(id);
const [LINES, SPOKEN] = [150, 8];
const lessonsRead = new Set();

/** A short line, which opens to its dice, its modifiers and its rule. */
function line(beat, board) {
  const side = board.ships.get(beat.ship)?.side ?? "";
  const [text, ...workings] = caption(beat, element("play").dataset.rulebook);
  const short = html("summary", "", beat.brief ?? text);
  return html("li", `${side} ${beat.major ? "major" : ""}`, html("details", "", short, beat.brief ? text : "", ...workings));
}

/** Bring the log up to the beat that the board shows. `afresh` is for when earlier lines may differ. */
export function writeLog(board, { afresh = false } = {}) {
  const log = element("log");
  const from = Math.max(afresh ? 0 : Number(log.dataset.told), board.index + 1 - LINES);
  if (afresh) log.replaceChildren();
  log.append(...board.timeline.beats.slice(from, board.index + 1).map((beat) => line(beat, board)));
  log.dataset.told = board.index + 1;
  log.scrollTop = log.scrollHeight;
}

/** The beat that is playing, large enough to follow its dice. */
export const largeCaption = ({ beat }) =>
  html("p", "playing-beat", ...caption({ ...beat, text: beat.brief ?? beat.text }, element("play").dataset.rulebook));

/** Give a screen reader the last of the beats that the board is about to play. */
export function speak(beats) {
  element("spoken").textContent = beats.slice(-SPOKEN).map(({ brief, text }) => brief ?? text).join(" ");
}

/** Each ship's state. Pressing one shows its weapons on the board. */
export function shipList(board) {
  const rows = [...board.ships.values()].map((ship) => {
    const row = html("button", "", ...shipState(ship, board.states.get(ship.id)));
    row.addEventListener("click", () => (board.inspect(ship.id), element("ships").hidePopover()));
    return row;
  });
  return html("div", "ship-list", ...rows);
}

export function listHand(cards) {
  Object.assign(element("hand-button"), { hidden: !cards.length, textContent: `Hand ${cards.length}` });
  element("hand").replaceChildren(...cards.map(({ name, text }) => html("li", "", html("b", "", name), " ", text)));
}

/** One lesson at a time. */
export function teach(lessons, afterwards) {
  const [lesson, next] = lessons.filter(({ title }) => !lessonsRead.has(title));
  element("lesson").hidden = !lesson;
  if (!lesson) return;
  const dismiss = () => (lessonsRead.add(lesson.title), teach(lessons, afterwards), afterwards());
  element("lesson").replaceChildren(
    button("small", { label: next ? "Next" : "Got it" }, dismiss),
    html("b", "", lesson.title),
    html("p", "", lesson.text, " ", ruleLink(lesson.rule, lesson.rule_url)),
  );
}
