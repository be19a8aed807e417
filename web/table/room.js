// How large the board is. That depends on the window and the open panel, and never on what the status says.

import { find } from "../dom.js";

const table = find("#table");

/** @typedef {{width: number, height: number}} Size */

/**
 * The most that the stage can have, in pixels.
 * @returns {Size}
 */
export function measureRoom() {
  // Without a size of its own, the stage takes all that the other parts can spare.
  table.style.removeProperty("--board-width");
  table.style.removeProperty("--board-height");
  const { width, height } = find("#stage").getBoundingClientRect();
  return { width: Math.max(1, width), height: Math.max(1, height) };
}

/**
 * @param {Size} room in pixels
 * @param {Size} board in cells
 */
export function fitStage(room, board) {
  const cell = Math.min(room.width / board.width, room.height / board.height);
  table.style.setProperty("--board-width", `${Math.floor(cell * board.width)}px`);
  table.style.setProperty("--board-height", `${Math.floor(cell * board.height)}px`);
}
