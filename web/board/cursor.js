// Going from cell to cell with the arrow keys.

import { distance } from "./layout.js";

/** @typedef {import("./layout.js").Place} Place */

/** @type {Record<string, Point>} */
export const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The nearest place in a direction, on cells of any shape and across the gap between panels.
 * @param {Place[]} places
 * @param {Place} from
 * @param {Point} way
 */
export function neighbour(places, from, [dx, dy]) {
  const ahead = (/** @type {Place} */ { centre }) =>
    (centre[0] - from.centre[0]) * dx + (centre[1] - from.centre[1]) * dy;
  const cost = (/** @type {Place} */ place) => distance(place.centre, from.centre) ** 3 / ahead(place) ** 2;
  return places.filter((place) => ahead(place) > 0.1).sort((a, b) => cost(a) - cost(b))[0] ?? from;
}
