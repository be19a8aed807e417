// A fingertip is larger than the cells of a large board on a phone, so a near miss counts.

/** In pixels. A cell of this width needs no help. */
const FINGERTIP = 36;

/** In cells. A touch in the middle of a cell always means that cell. */
const MAX_MISS = 0.35;

const BEARINGS = 8;

/** @type {(x: number, y: number) => string | undefined} */
const spotAt = (x, y) =>
  document.elementFromPoint(x, y)?.closest("[data-spot]")?.getAttribute("data-spot") ?? undefined;

/**
 * The spot under a pointer. If a finger can do nothing there, it is the only useful spot that lies just beside it.
 * @param {PointerEvent} event
 * @param {import("./picker.js").Picker} picker
 */
export function spotMeant({ clientX, clientY, pointerType }, picker) {
  const spot = spotAt(clientX, clientY);
  const isUseful = (/** @type {string} */ spot) => picker.sources.has(spot) || picker.endingAt(spot).length > 0;
  const cellWidth = picker.board.element.getScreenCTM()?.a ?? FINGERTIP;
  if (pointerType !== "touch" || cellWidth >= FINGERTIP || (spot && isUseful(spot))) return spot;

  const reach = Math.min((FINGERTIP - cellWidth) / 2, MAX_MISS * cellWidth);
  /** @type {Set<string>} */
  const useful = new Set();
  for (let bearing = 0; bearing < BEARINGS; bearing++) {
    const angle = (2 * Math.PI * bearing) / BEARINGS;
    const near = spotAt(clientX + reach * Math.cos(angle), clientY + reach * Math.sin(angle));
    if (near && isUseful(near)) useful.add(near);
  }
  return useful.size === 1 ? [...useful][0] : spot;
}
