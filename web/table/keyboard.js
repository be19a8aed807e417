// Picking spots with the keyboard.

import { WAYS, neighbour } from "../board/cursor.js";
import { describe } from "../board/pieces.js";
import { find } from "../dom.js";

/** @param {Gesture[]} gestures those that end on a cell */
function targetInWords([first]) {
  if (!first) return undefined;
  return first.cost ? `target that ${first.cost.text}` : "target";
}

/**
 * @param {() => import("./picker.js").Picker} picker that of the present scene
 * @param {AbortSignal} signal
 */
export function watchKeyboard(picker, signal) {
  const [area, frame] = [find("#play"), find("#board")];
  /** It outlasts a flip, which lays the places out afresh. @type {number | undefined} */
  let index;

  const cursor = () => {
    const { board, sources } = picker();
    const places = board.layout.places;
    index ??= Math.max(
      0,
      places.findIndex(({ cell }) => sources.has(cell.name)),
    );
    return places[index];
  };

  const showCursor = () => {
    const [{ board, scene, chosen }, place] = [picker(), cursor()];
    const { name } = place.cell;
    const man = scene.position.men.find((man) => man.cell === name && man.board === place.board);
    const state = name === chosen ? "picked" : targetInWords(picker().endingAt(name));
    const wall = scene.position.walls.includes(name) && board.game.wallName;
    board.showCursor(place);
    find("#cursor-words").textContent = [name, man && describe(board.game, man), wall, state]
      .filter(Boolean)
      .join(", ");
  };

  /** @param {KeyboardEvent} event */
  const onBoard = (event) => {
    const { places } = picker().board.layout;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in WAYS) index = places.indexOf(neighbour(places, cursor(), WAYS[event.key]));
    else if (event.key === "Enter" || event.key === " ") picker().pick(cursor().cell.name);
    else return;
    event.preventDefault();
    showCursor();
  };

  /** A click without a count comes from the keyboard. @param {MouseEvent} event */
  const onHand = ({ target, detail }) => {
    const spot =
      target instanceof Element && detail === 0 && target.closest(".hand [data-spot]")?.getAttribute("data-spot");
    if (!spot) return;
    picker().pick(spot);
    frame.focus();
  };

  frame.addEventListener("keydown", onBoard, { signal });
  frame.addEventListener("focus", showCursor, { signal });
  area.addEventListener("click", onHand, { signal });
  area.addEventListener("keydown", ({ key }) => key === "Escape" && picker().choose(undefined), { signal });
}
