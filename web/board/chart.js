// What a piece without a picture carries: its letter, and round it a dot for each leap and a line for each ride.

import { svg } from "../dom.js";

/** How far from the middle of the box the longest leap is drawn. */
const REACH = 40;
const LETTER_ROOM = 21;

/**
 * @param {Piece} piece
 * @param {number} heading how far the moves are turned, in degrees clockwise
 * @param {number} tilt how far the man is turned already. The letter stays upright.
 */
export function drawChart({ letter, leaps }, heading, tilt = 0) {
  const length = (/** @type {Leap} */ { x, y }) => Math.max(Math.abs(x), Math.abs(y));
  const extent = Math.max(1, ...(leaps ?? []).map(length));
  const mark = (/** @type {Leap} */ leap) => {
    const at = (/** @type {number} */ far) => [50 + (far * leap.x) / length(leap), 50 - (far * leap.y) / length(leap)];
    if (leap.rides) return svg("path", { class: "ride", d: `M${at(LETTER_ROOM)}L${at(REACH + 3)}` });
    const [cx, cy] = at(
      extent === 1 ? REACH - 7 : LETTER_ROOM + ((REACH - LETTER_ROOM) * (length(leap) - 1)) / (extent - 1) + 3,
    );
    return svg("circle", { class: "leap", cx, cy, r: extent === 1 ? 8 : 6.5 });
  };
  return svg(
    "g",
    { class: "chart" },
    svg("g", { transform: `rotate(${heading} 50 50)` }, ...(leaps ?? []).map(mark)),
    svg("text", { class: "letter", x: 50, y: 63, transform: `rotate(${-tilt} 50 50)` }, letter),
  );
}
