// The strip that says who is ahead, how long is left, and what would end the game.

import { html } from "../../../battles/board/shapes.js";

const element = (id) => document.getElementById(id);

export function showRound(round, { round_limit: limit }) {
  element("round").textContent = round ? `Round ${round}${limit ? ` of ${limit}` : ""}` : "Set-up";
}

/** A mission's victory points rise as the board plays out the beats that score them. */
export function showScores(scores = {}) {
  for (const [side, points] of Object.entries(scores)) element(`score-${side}`).textContent = `${points} VP`;
}

/** A mark for each ship, or a count where there are too many for marks. */
export function showShipsLeft(board) {
  const MOST_MARKS = 8;
  for (const side of ["a", "b"]) {
    const fleet = [...board.ships.values()].filter((ship) => ship.side === side).map(({ id }) => board.states.get(id));
    const words = `${fleet.filter(({ gone }) => !gone).length} of ${fleet.length} ships`;
    const marks = fleet.map(({ pose, gone, gauges }) => html("i", gone ? "lost" : !pose ? "reserve" : gauges.some(([, harm]) => harm) ? "hurt" : ""));
    const shown = fleet.length > MOST_MARKS ? [words] : [html("span", "visually-hidden", words), ...marks];
    element(`ships-${side}`).replaceChildren(...shown);
  }
}

export function showStanding({ round, standing, side: own, status }) {
  showRound(round, standing);
  for (const side of ["a", "b"]) {
    element(`score-${side}`).textContent = standing.scores[side] ?? "";
    element(`fleet-${side}`).classList.toggle("leading", standing.leader === side);
    element(`fleet-${side}`).classList.toggle("own", own === side);
  }
  // A mission's objectives are each marked with the side that they are for.
  const sides = element("goals").dataset.sides?.split(" ") ?? [];
  const goals = standing.objectives.map((goal, place) => html("li", sides[place] ? `for-${sides[place]}` : "", goal));
  const ending = status === "finished" ? [] : [html("li", "ending", standing.ending)];
  element("goals").replaceChildren(...goals, ...ending);
}
