// Turns the spots that a person picks into one of the steps that the server has offered.

import { drawMan, drawToken, icon } from "../board/pieces.js";
import { button, capitalised, find, html } from "../dom.js";

/** So few men that can move are pointed out. */
const FEW_MOVERS = 3;

const menu = find("#choices");

export class Picker {
  /** The first spot of a gesture. @type {string | undefined} */
  chosen;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {Scene} scene
   * @param {(text: string, isDragged?: boolean) => void} play
   */
  constructor(board, scene, play) {
    this.board = board;
    this.scene = scene;
    this.play = play;
    this.sources = new Set(scene.gestures.filter(({ clicks }) => clicks.length > 1).map(({ clicks }) => clicks[0]));
    this.choose(undefined);
  }

  /**
   * The gestures that a spot would complete.
   * @param {string} spot
   */
  endingAt(spot) {
    return this.#open().filter(({ clicks }) => clicks[clicks.length - 1] === spot);
  }

  /** @param {string} spot */
  pick(spot, isDragged = false) {
    // A man that splits, as in ataxx, may be picked first, though its step needs only the new cell.
    if (this.endingAt(spot).length === 0 && this.scene.gestures.some(({ clicks }) => `${clicks}` === spot))
      this.choose(undefined);
    const [gestures, { chosen }] = [this.endingAt(spot), this];
    // A second click on the same cell is easily a slip, so it always asks.
    if (gestures.length > 1 || (gestures.length === 1 && spot === chosen)) return this.#ask(spot, gestures);
    this.choose(gestures.length === 0 && spot !== chosen && this.sources.has(spot) ? spot : undefined);
    if (gestures.length === 1) this.play(gestures[0].step, isDragged);
    // The server says why a move is illegal.
    else if (chosen && !this.sources.has(spot) && this.#isCell(chosen) && this.#isCell(spot)) this.play(chosen + spot);
  }

  /** @param {string | undefined} wanted */
  choose(wanted) {
    const spot = wanted ?? this.#onlyPile();
    this.chosen = spot;
    if (menu.contains(document.activeElement)) find("#board").focus({ preventScroll: true });
    menu.hidden = true;
    const isNarrow = !spot && (this.sources.size <= FEW_MOVERS || this.scene.position.dice.length > 0);
    const targets = new Set(this.#open().map(({ clicks }) => clicks[clicks.length - 1]));
    this.board.showOffers(
      spot,
      [...targets],
      [...this.sources].filter((source) => isNarrow && this.#isCell(source)),
    );
    for (const held of document.querySelectorAll(".hand [data-spot]")) {
      held.setAttribute("aria-pressed", String(held.getAttribute("data-spot") === spot));
    }
  }

  /** Where every step drops the same man, it need not be picked. */
  #onlyPile() {
    const [first] = this.sources;
    const isOnly = this.scene.gestures.every(({ clicks }) => clicks.length === 0 || clicks[0] === first);
    return isOnly && first && !this.#isCell(first) ? first : undefined;
  }

  /** @param {string} spot */
  #isCell(spot) {
    return this.board.placesOf(spot).length > 0;
  }

  /** The gestures that lack only their last click. */
  #open() {
    return this.scene.gestures.filter(({ clicks }) =>
      this.chosen ? clicks.length === 2 && clicks[0] === this.chosen : clicks.length === 1,
    );
  }

  /**
   * @param {string} cell
   * @param {Gesture[]} gestures
   */
  #ask(cell, gestures) {
    const { game, front } = this.board;
    const option = (/** @type {Gesture} */ { step, label, man, token }) => {
      const drawings = [man && drawMan(game, man, front), token && drawToken(game, token)].filter(
        (drawing) => drawing !== undefined,
      );
      const accept = () => {
        this.choose(undefined);
        this.play(step);
      };
      return button(
        { "data-step": step, "aria-label": `${label}, ${step}` },
        accept,
        ...drawings.map(icon),
        html("span", {}, capitalised(label)),
      );
    };
    menu.replaceChildren(...gestures.map(option));
    menu.hidden = false;
    const stage = find("#stage").getBoundingClientRect();
    const { x, y } = new DOMPoint(...this.board.placeOf(cell, this.chosen).centre).matrixTransform(
      this.board.element.getScreenCTM() ?? undefined,
    );
    const within = (/** @type {number} */ start, /** @type {number} */ most) =>
      `${Math.max(0, Math.min(start, most))}px`;
    const top = y - stage.top + (y - stage.top < stage.height / 2 ? 28 : -28 - menu.offsetHeight);
    menu.style.left = within(x - stage.left - menu.offsetWidth / 2, stage.width - menu.offsetWidth);
    menu.style.top = within(top, stage.height - menu.offsetHeight);
    menu.querySelector("button")?.focus({ preventScroll: true });
  }
}
