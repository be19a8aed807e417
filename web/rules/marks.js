// The signs in a picture of moves, each in a box of 100 by 100. They differ in shape, and not only in colour.

import { html, svg } from "../dom.js";
import { icon } from "../board/pieces.js";

/** @typedef {MarkKind | "onward" | "obstacle" | "zone"} Sign */

/** @type {(radius: number) => string} */
const circle = (radius) =>
  `M${50 - radius} 50a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** In the order of the legend. @type {Record<Sign, {meaning: string, path: string}>} */
const SIGNS = {
  moveOrCapture: { meaning: "moves or captures", path: circle(24) },
  move: { meaning: "only moves", path: circle(19) },
  capture: { meaning: "only captures", path: "M29 29l42 42M71 29L29 71" },
  shot: { meaning: "shoots", path: `${circle(21)}M50 14v72M14 50h72` },
  firstMove: { meaning: "first move", path: "M50 21l29 29-29 29-29-29z" },
  blocked: { meaning: "blocked", path: `${circle(21)}M35 65l30-30` },
  onward: { meaning: "and so on", path: "M38 28l24 22-24 22" },
  obstacle: { meaning: "any man", path: "M26 86c2-18 12-22 15-38a17 17 0 1 1 18 0c3 16 13 20 15 38z" },
  zone: { meaning: "the area that the text names", path: "M8 8h84v84H8z" },
};

/** @type {(sign: Sign) => SVGElement} */
export const drawSign = (sign) => svg("path", { class: "sign", d: SIGNS[sign].path, "data-sign": sign });

/**
 * @param {MoveDiagram} diagram
 * @returns {Sign[]}
 */
function signsOf({ marks, obstacles, zone }) {
  /** @type {Sign[]} */
  const signs = marks.map(({ kind }) => kind);
  if (marks.some(({ onward }) => onward)) signs.push("onward");
  if (obstacles.length > 0) signs.push("obstacle");
  if (zone.length > 0) signs.push("zone");
  return signs;
}

/**
 * Only of the signs that some diagram has.
 * @param {MoveDiagram[]} diagrams
 */
export function drawLegend(diagrams) {
  const used = new Set(diagrams.flatMap(signsOf));
  const signs = /** @type {Sign[]} */ (Object.keys(SIGNS)).filter((sign) => used.has(sign));
  const entries = signs.map((sign) => html("li", {}, icon(drawSign(sign)), SIGNS[sign].meaning));
  return html("ul", { class: "legend", "aria-hidden": "true" }, ...entries);
}
