// Turns that are proposed: an arrow for each step, a faint man for a drop or a promotion, and the order of a series.

import { svg } from "../dom.js";
import { drawArrow } from "./arrow.js";
import { towards } from "./layout.js";
import { drawMan } from "./pieces.js";

/** In widths of a man. */
const NEW_MAN_SIZE = 0.72;
const NUMBER_RADIUS = 0.17;
/** How far before the arrow's tip its number lies. */
const NUMBER_SETBACK = 0.62;

/** @type {(number: number, points: Point[], size: number) => SVGElement} */
function drawNumber(number, points, size) {
  const [tail, tip] = points.slice(-2);
  const corner = [tail[0] + 2 * NUMBER_RADIUS * size, tail[1] - 2 * NUMBER_RADIUS * size];
  const at = tip ? towards(tip, tail, NUMBER_SETBACK * size) : corner;
  return svg(
    "g",
    { class: "order", transform: `translate(${at}) scale(${(NUMBER_RADIUS * size) / 20})` },
    svg("circle", { r: 20 }),
    svg("text", {}, String(number)),
  );
}

/**
 * @param {import("./board.js").Board} board
 * @param {AdvisedStep[]} steps of one turn
 * @param {string} style
 */
export function drawAdvice(board, steps, style) {
  const size = board.layout.manSize;
  const moves = steps.filter(({ cells }) => cells.length > 1);
  const step = (/** @type {AdvisedStep} */ { cells, man }, /** @type {number} */ index) => {
    const points = board.centresOf(cells);
    const parts = drawArrow(points, size, style);
    if (man) {
      const drawing = board.put(drawMan(board.game, man, board.front), points[points.length - 1], NEW_MAN_SIZE * size);
      parts.push(svg("g", { class: "new-man" }, drawing));
    }
    if (moves.length > 1) parts.push(drawNumber(index + 1, points, size));
    return svg("g", { class: style, "data-advice": cells.join(" ") }, ...parts);
  };
  return steps.map(step);
}
