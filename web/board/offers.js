// The mark on a cell that can be picked next. Marks differ in shape as well as in colour.

import { svg } from "../dom.js";

/**
 * `turn` is on the chosen man itself. `spends` is for a step that uses something up, and `own` for one that takes a
 * man of the mover's.
 * @typedef {"vacant" | "capture" | "turn" | "spends" | "own"} Offer
 */

/** An arrow that goes round, on a button in the corner of the cell. */
const handle = () =>
  svg(
    "g",
    { class: "handle", transform: "translate(29 -29)" },
    svg("circle", { r: 20 }),
    svg("path", { d: "M10 3A10.5 10.5 0 1 1 8-7M9-14v8h-8" }),
  );

/** In hundredths of a man's size, round the centre of the cell. @type {Record<Offer, () => SVGElement[]>} */
const SHAPES = {
  vacant: () => [svg("circle", { r: 15 })],
  capture: () => [svg("circle", { r: 45 })],
  turn: () => [svg("circle", { r: 47 }), handle()],
  spends: () => [svg("path", { d: "M0-19L19 0L0 19L-19 0z" })],
  own: () => [svg("circle", { r: 45 }), svg("path", { d: "M-17-17L17 17M17-17L-17 17" })],
};

/**
 * @param {Offer} offer
 * @param {import("./layout.js").Place} place
 * @param {number} size of a man
 */
export function drawOffer(offer, { cell, centre }, size) {
  const transform = `translate(${centre}) scale(${size / 100})`;
  return svg("g", { class: `target ${offer}`, transform, "data-target": cell.name }, ...SHAPES[offer]());
}
