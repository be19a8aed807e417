// The menu that opens beside a cell, when the spots that were picked leave a choice.

import { icon } from "../board/pieces.js";
import { button, capitalised, find, html } from "../dom.js";

/** @typedef {{label: string, step?: string, drawing?: SVGElement, take: () => void}} Choice */

/** In pixels, from the centre of the cell. */
const GAP = 28;

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const menu = find("#choices");

menu.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const buttons = [...menu.querySelectorAll("button")];
  const index = buttons.findIndex((one) => one === document.activeElement);
  buttons.at((index + ARROWS[event.key]) % buttons.length)?.focus({ preventScroll: true });
});

export function closeMenu() {
  if (menu.contains(document.activeElement)) find("#board").focus({ preventScroll: true });
  menu.hidden = true;
}

/**
 * The first choice gets the focus.
 * @param {string | undefined} question
 * @param {Choice[]} choices
 * @param {DOMPoint} anchor on the screen
 */
export function openMenu(question, choices, anchor) {
  const heading = question ? [html("p", {}, question)] : [];
  menu.replaceChildren(...heading, ...choices.map(choiceButton));
  menu.ariaLabel = question ?? "Choose";
  menu.hidden = false;
  placeMenu(anchor);
  menu.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {Choice} choice */
function choiceButton({ label, step, drawing, take }) {
  const picture = drawing ? [icon(drawing)] : [];
  return button({ "data-step": step }, take, ...picture, html("span", {}, capitalised(label)));
}

/**
 * On the side of the anchor that has more room, and within the stage.
 * @param {DOMPoint} anchor
 */
function placeMenu(anchor) {
  const stage = find("#stage").getBoundingClientRect();
  const x = anchor.x - stage.left;
  const y = anchor.y - stage.top;
  const top = y < stage.height / 2 ? y + GAP : y - GAP - menu.offsetHeight;
  menu.style.left = within(x - menu.offsetWidth / 2, stage.width - menu.offsetWidth);
  menu.style.top = within(top, stage.height - menu.offsetHeight);
}

/** @type {(start: number, most: number) => string} */
const within = (start, most) => `${Math.max(0, Math.min(start, most))}px`;
