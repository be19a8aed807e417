// Arrows and rings on a board.

import { svg } from "../dom.js";
import { towards } from "./layout.js";

/** @type {(points: Point[]) => string} */
export const pathOf = (points) => `M${points.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;

/**
 * One point makes a ring, and none makes nothing.
 * @param {Point[]} points
 * @param {number} size of a man
 * @param {string} style
 * @returns {SVGElement[]}
 */
export function drawArrow(points, size, style) {
  const tip = points.at(-1);
  const tail = points.at(-2);
  if (!tip) return [];
  const attributes = { class: `arrow ${style}`, "stroke-width": (tail ? 0.14 : 0.09) * size };
  if (!tail) return [svg("circle", { ...attributes, cx: tip[0], cy: tip[1], r: 0.44 * size })];

  const neck = towards(tip, tail, 0.42 * size);
  const barb = (/** @type {number} */ side) =>
    towards(neck, [neck[0] + tip[1] - neck[1], neck[1] - tip[0] + neck[0]], side * size);
  const shaft = pathOf([towards(points[0], points[1], 0.2 * size), ...points.slice(1, -1), neck]);
  const head = `${pathOf([towards(tip, tail, 0.06 * size), barb(0.22), barb(-0.22)])}z`;
  return [svg("g", attributes, svg("path", { d: shaft }), svg("path", { class: "head", d: head }))];
}
