// Shows the cells on which something has happened besides the moves themselves.

import { svg } from "../dom.js";

/** How far a cross reaches from the centre, in the size of a man. */
const CROSS_ARM = 0.24;

/**
 * A man that has gone leaves a cross, and one that has come or changed stands in a frame.
 * @param {CellMark} mark
 * @param {import("./layout.js").Place} place
 * @param {number} manSize
 */
export function drawMark({ cell, mark }, { corners, centre: [x, y] }, manSize) {
  const arm = CROSS_ARM * manSize;
  const drawing = svg("g", { class: `mark ${mark}`, "data-mark": `${cell} ${mark}` });
  drawing.append(svg("path", { class: "ground", d: `M${corners.join("L")}z` }));
  if (mark === "removed") {
    const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x + arm} ${y - arm}L${x - arm} ${y + arm}`;
    drawing.append(svg("path", { class: "cross", d }));
  }
  return drawing;
}
