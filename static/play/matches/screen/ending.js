// The end of a game, who won and why, and the best pilot.

import { draw, html } from "../../../battles/board/shapes.js";
import { Token } from "../../../battles/board/token.js";

function portrait(board, id) {
  const [frame, ship] = [html("span", "portrait"), board.ships.get(id)];
  const picture = draw(frame, "svg", { viewBox: "-80 -80 160 160", "aria-hidden": true });
  // A token is drawn for the board, whose y runs upwards.
  new Token(draw(picture, "g", { transform: "scale(-1 1)" }), { ...ship, id: "best" }, board.shapes[ship.shape]).wear({ gauges: [] });
  return frame;
}

export function showEnding(board, { title, winner, why, best, citation }) {
  const result = document.getElementById("result");
  const credit = best ? [html("div", "best", portrait(board, best), html("p", "", html("b", "", "Best pilot"), citation))] : [];
  result.replaceChildren(html("h2", `side-${winner}`, title), html("p", "", why), ...credit);
}
