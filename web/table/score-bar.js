// The evaluation bar. It fills from the edge of the board at which its seat sits.

import { colourOf } from "../board/pieces.js";
import { find } from "../dom.js";

/** @typedef {{seat: number, score: string, share: number}} Reading */

const bar = find("#score-bar");

/** @param {boolean} isShown */
export function toggleBar(isShown) {
  bar.hidden = !isShown;
}

/** @type {(board: import("../board/board.js").Board, reading: Reading) => void} */
export function showReading({ game, front }, { seat, score, share }) {
  const isNear = game.seats[seat].side === game.seats[front].side;
  bar.className = `${colourOf(game, seat)}${isNear ? "" : " from-top"}`;
  bar.style.setProperty("--share", `${100 * share}%`);
  bar.setAttribute("aria-valuenow", String(Math.round(100 * share)));
  bar.title = `${score} for ${game.seats[seat].name}`;
  bar.setAttribute("aria-label", bar.title);
}
