// What has happened since the person's last turn, in the server's sentences, and the dice.

import { describe, drawDie, icon, swatch } from "../board/pieces.js";
import { find, html } from "../dom.js";

const DIE_STATES = { open: "", played: ", played", unplayable: ", cannot be played" };

const story = find("#story");

/** Where not all of it fits, the last turn is the one in sight. */
function showLastTurn() {
  const last = story.lastElementChild;
  if (last instanceof HTMLElement) story.scrollTop = last.offsetTop;
}

new ResizeObserver(showLastTurn).observe(story);

/** @type {(game: Game, die: Die, seat: number) => HTMLElement} */
export function dieOf(game, die, seat) {
  const army = game.seats[seat].name;
  const { state = "open" } = die;
  const face = die.piece ? describe(game, { army, piece: die.piece }) : die.face;
  const label = `Die: ${face}${DIE_STATES[state]}`;
  const attributes = { class: `prop ${state}`, role: "img", "aria-label": label, title: label };
  return html("span", attributes, icon(drawDie(game, die, army)));
}

/**
 * Makes `elements` the children of `parent`, but keeps those that are there already, so that a screen reader says only
 * what is new.
 * @param {Element} parent
 * @param {HTMLElement[]} elements each with a `data-key`
 * @returns {Element[]} what now stands for each
 */
function merge(parent, elements) {
  const keyOf = (/** @type {Element} */ element) => element.getAttribute("data-key");
  const keys = elements.map(keyOf);
  const present = new Map([...parent.children].map((child) => [keyOf(child), child]));
  for (const [key, child] of present) {
    if (!keys.includes(key)) child.remove();
  }
  return elements.map((element, index) => {
    const child = present.get(keyOf(element)) ?? element;
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    return child;
  });
}

/** @type {(game: Game, turn: ToldTurn) => HTMLElement[]} */
function partsOf(game, { seat, dice, sentences }) {
  // The sentences name the seat and the dice too.
  const picture = html(
    "span",
    { class: "teller", "aria-hidden": "true", "data-key": JSON.stringify([game.name, seat, dice]) },
    swatch(game, seat),
    ...dice.map((die) => dieOf(game, die, seat)),
  );
  return [picture, ...sentences.map((text, index) => html("span", { "data-key": `${index} ${text}` }, `${text} `))];
}

/**
 * @param {Game} game
 * @param {Scene} scene
 */
export function showStory(game, scene) {
  const blanks = scene.story.map(({ start }) => html("p", { "data-key": start }));
  merge(story, blanks).forEach((paragraph, index) => {
    const turn = scene.story[index];
    paragraph.classList.toggle("old", turn.old);
    merge(paragraph, partsOf(game, turn));
  });
  showLastTurn();
}
