// Picking spots with a mouse or a finger, by clicks or by dragging.

import { icon } from "../board/pieces.js";
import { find } from "../dom.js";
import { spotMeant } from "./finger.js";

/** In pixels. A shorter movement is still a click. */
const LEAST_DRAG = 5;

/** @param {EventTarget | null} target */
const spotOf = (target) =>
  (target instanceof Element && target.closest("[data-spot]")?.getAttribute("data-spot")) || undefined;

/**
 * @param {() => import("./picker.js").Picker} picker that of the present scene
 * @param {AbortSignal} signal
 */
export function watchPointer(picker, signal) {
  const area = find("#play");
  /** @type {{spot: string, wasChosen: boolean, start: PointerEvent, ghost?: SVGElement} | undefined} */
  let grip;

  const letGo = () => {
    grip?.ghost?.remove();
    area.querySelector(".lifted")?.classList.remove("lifted");
    grip = undefined;
  };

  /** @type {(spot: string, start: PointerEvent) => SVGElement | undefined} */
  const lift = (spot, start) => {
    const { board } = picker();
    const source =
      board.drawingOn(spot) ?? (start.target instanceof Element ? start.target.closest("[data-spot]") : null);
    const drawing = source?.querySelector(".man, .token")?.cloneNode(true);
    if (!(drawing instanceof SVGElement)) return undefined;
    source?.classList.add("lifted");
    const ghost = document.body.appendChild(icon(drawing));
    ghost.classList.add("dragged");
    ghost.style.width =
      ghost.style.height = `${1.15 * board.layout.manSize * (board.element.getScreenCTM()?.a ?? 1)}px`;
    return ghost;
  };

  /** @param {PointerEvent} event */
  const press = (event) => {
    const spot = spotMeant(event, picker());
    letGo();
    if (event.target instanceof Element && event.target.closest("#choices")) return;
    if (!spot || event.button !== 0) return picker().choose(undefined);
    const wasChosen = picker().chosen === spot;
    if (!wasChosen) picker().pick(spot);
    if (picker().chosen === spot) grip = { spot, wasChosen, start: event };
  };

  /** @param {PointerEvent} event */
  const drag = ({ clientX, clientY }) => {
    if (!grip || (!grip.ghost && Math.hypot(clientX - grip.start.clientX, clientY - grip.start.clientY) < LEAST_DRAG))
      return;
    grip.ghost ??= lift(grip.spot, grip.start);
    if (grip.ghost) grip.ghost.style.translate = `calc(${clientX}px - 50%) calc(${clientY}px - 50%)`;
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    const held = grip;
    letGo();
    if (!held || picker().chosen !== held.spot) return;
    // A finger that has just missed its man may be on one of that man's targets, without having moved.
    const hasLeft = spotOf(document.elementFromPoint(event.clientX, event.clientY)) !== spotOf(held.start.target);
    const spot = held.ghost && hasLeft ? spotMeant(event, picker()) : held.spot;
    if (!spot) picker().choose(undefined);
    else if (spot !== held.spot || (held.wasChosen && !held.ghost)) picker().pick(spot, spot !== held.spot);
  };

  // The press that has opened the menu must neither take its focus nor land on one of its buttons.
  const hasOpenedMenu = (/** @type {Event} */ { target }) => spotOf(target) && !find("#choices").hidden;
  const keepFocus = (/** @type {MouseEvent} */ event) => hasOpenedMenu(event) && event.preventDefault();
  // A finger on a man drags it, and anywhere else scrolls the page.
  const holdStill = (/** @type {TouchEvent} */ event) =>
    (grip || hasOpenedMenu(event)) && event.cancelable && event.preventDefault();
  // The second click of a double click would land on whatever button has come in the place of the first.
  const dropSecondClick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.stopPropagation();
  find("#answers").addEventListener("click", dropSecondClick, { signal, capture: true });
  area.addEventListener("touchstart", holdStill, { signal, passive: false });
  area.addEventListener("mousedown", keepFocus, { signal });
  area.addEventListener("pointerdown", press, { signal });
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", letGo, { signal });
}
