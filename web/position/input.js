// Editing the board with a mouse, a finger or the keyboard.

import { WAYS, neighbour } from "../board/cursor.js";
import { icon } from "../board/pieces.js";
import { MOVE, describeThing, drawThing, isThing } from "./palette.js";
import { areAlike, erased, holding, placed, relocated, thingOn } from "./sketch.js";

/** @typedef {import("./page.js").PositionPage} PositionPage */

/**
 * What the pointer has gone down on: a cell, which may be empty, or a thing of the palette.
 * @typedef {{start: PointerEvent, from?: Spot, thing?: Thing, ghost?: SVGElement}} Grip
 */

/** In pixels. A shorter movement is still a click. */
const LEAST_DRAG = 6;
const GHOST_SCALE = 1.15;

/** @type {(target: EventTarget | null) => Spot | undefined} */
function spotOf(target) {
  if (!(target instanceof SVGElement) || !target.dataset.spot) return undefined;
  return { cell: target.dataset.spot, board: Number(target.dataset.board) };
}

/**
 * A thing that is dragged off the board is gone, unless it is a man that lands in a hand.
 * @param {PositionPage} page
 * @param {Thing} thing
 * @param {Spot | undefined} from
 * @param {Element | null} target
 */
function drop(page, thing, from, target) {
  const to = spotOf(target);
  if (to) return page.edit((sketch) => (from ? relocated(sketch, from.cell, to) : placed(sketch, thing, to)));
  if (from) page.edit((sketch) => erased(sketch, from.cell));

  const army = target?.closest("[data-hand]")?.getAttribute("data-hand");
  if (!army || thing.kind !== "man") return;
  const piece = page.game.pieces.find(({ symbol }) => symbol === thing.man.piece);
  if (!piece || piece.royal) return;
  const man = { army, piece: piece.letter };
  page.edit((sketch) => holding(sketch, man, sketch.hands.filter((held) => areAlike(held, man)).length + 1));
}

/**
 * A click uses the chosen tool. A drag moves what it began on, whatever the tool.
 * @param {PositionPage} page
 */
export function watchPointer(page) {
  const { frame, palette, signal } = page;
  /** @type {Grip | undefined} */
  let grip;

  const letGo = () => {
    grip?.ghost?.remove();
    frame.querySelector(".lifted")?.classList.remove("lifted");
    grip = undefined;
  };

  /** @param {PointerEvent} start */
  const pressBoard = (start) => {
    letGo();
    // A click on a line of the solution only brings the diagram back.
    if (page.endPreview()) return;
    const from = spotOf(start.target);
    if (!from) return;
    if (start.button === 0) grip = { start, from, thing: thingOn(page.sketch, from.cell) };
    if (start.button === 2) page.edit((sketch) => erased(sketch, from.cell));
  };

  /** @param {PointerEvent} start */
  const pressPalette = (start) => {
    letGo();
    const tool = start.target instanceof Element ? palette.toolAt(start.target) : undefined;
    if (tool && isThing(tool) && start.button === 0) grip = { start, thing: tool };
  };

  /** @type {(thing: Thing, from: Spot | undefined) => SVGElement} */
  const lift = (thing, from) => {
    const { board } = page;
    if (from) board.drawingOn(from.cell)?.classList.add("lifted");
    const ghost = document.body.appendChild(icon(drawThing(page.game, thing, page.front)));
    ghost.classList.add("dragged");
    ghost.style.width = `${GHOST_SCALE * board.layout.manSize * (board.element.getScreenCTM()?.a ?? 1)}px`;
    return ghost;
  };

  /** @param {PointerEvent} event */
  const drag = ({ clientX, clientY }) => {
    if (!grip?.thing) return;
    const isFar = Math.hypot(clientX - grip.start.clientX, clientY - grip.start.clientY) >= LEAST_DRAG;
    if (isFar) grip.ghost ??= lift(grip.thing, grip.from);
    if (grip.ghost) grip.ghost.style.translate = `calc(${clientX}px - 50%) calc(${clientY}px - 50%)`;
  };

  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY }) => {
    if (!grip) return;
    const { from, thing, ghost } = grip;
    letGo();
    const target = document.elementFromPoint(clientX, clientY);
    const to = spotOf(target);
    // A finger slips a little, so a drag within one cell is a click.
    if (from && to?.cell === from.cell && to.board === from.board) page.click(from);
    else if (thing && ghost) drop(page, thing, from, target);
  };

  frame.addEventListener("pointerdown", pressBoard, { signal });
  frame.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  palette.element.addEventListener("pointerdown", pressPalette, { signal });
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", letGo, { signal });
  signal.addEventListener("abort", letGo);
}

/**
 * As in FEN, a capital is the first seat's. With more than two seats, the man is of the palette's chosen army.
 * @param {PositionPage} page
 * @param {string} key
 * @returns {Thing | undefined}
 */
function manLettered({ game, palette, sketch }, key) {
  const piece = key.toUpperCase();
  if (!game.pieces.some(({ symbol }) => symbol === piece)) return undefined;
  if (game.seats.length === 2) return { kind: "man", man: { army: game.seats[key === piece ? 0 : 1].name, piece } };
  const army = palette.tool.kind === "man" ? palette.tool.man.army : game.seats[sketch.seat].name;
  return { kind: "man", man: { army, piece } };
}

/**
 * @param {PositionPage} page
 * @param {HTMLElement} words tells a screen reader what is under the cursor
 */
export function watchKeyboard(page, words) {
  const { frame, signal } = page;
  /** It outlasts a flip, which lays the places out afresh. */
  let index = 0;

  const showCursor = () => {
    const place = page.board.layout.places[index];
    const thing = thingOn(page.sketch, place.cell.name);
    page.board.showCursor(place);
    words.textContent = thing ? `${place.cell.name}, ${describeThing(page.game, thing)}` : place.cell.name;
  };

  /** @param {KeyboardEvent} event */
  const follow = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const { places } = page.board.layout;
    const spot = { cell: places[index].cell.name, board: places[index].board };
    const lettered = manLettered(page, key);

    if (key in WAYS) index = places.indexOf(neighbour(places, places[index], WAYS[key]));
    else if (key === "Enter" || key === " ") page.click(spot);
    else if (key === "Delete" || key === "Backspace") page.edit((sketch) => erased(sketch, spot.cell));
    else if (key === "Escape") page.palette.choose(MOVE);
    else if (lettered) page.edit((sketch) => placed(sketch, lettered, spot));
    else return;
    event.preventDefault();
    page.endPreview();
    showCursor();
  };

  frame.addEventListener("keydown", follow, { signal });
  frame.addEventListener("focus", showCursor, { signal });
}
