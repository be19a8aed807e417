// Turns the spots that a person picks into one of the steps that the server has offered.

import { drawMan, drawToken } from "../board/pieces.js";
import { find } from "../dom.js";
import { closeMenu, openMenu } from "./menu.js";
import { showPrompt } from "./prompt.js";

/** @typedef {import("./menu.js").Choice} Choice */

/** So few men that can move are pointed out. */
const FEW_MOVERS = 3;

/** @param {Gesture} gesture */
const targetOf = ({ clicks }) => clicks[clicks.length - 1];

export class Picker {
  /** The first spot of a gesture. @type {string | undefined} */
  chosen;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {Scene} scene
   * @param {(gesture: Gesture, isDragged?: boolean) => void} play
   * @param {(spots: string[]) => void} explain is given the spots that match no gesture
   */
  constructor(board, scene, play, explain = () => {}) {
    this.board = board;
    this.scene = scene;
    this.play = play;
    this.explain = explain;
    this.sources = new Set(scene.gestures.filter(({ clicks }) => clicks.length > 1).map(({ clicks }) => clicks[0]));
    this.choose(undefined);
  }

  /**
   * The gestures that a spot would complete.
   * @param {string} spot
   */
  endingAt(spot) {
    return this.#open().filter((gesture) => targetOf(gesture) === spot);
  }

  /** @param {string} spot */
  pick(spot, isDragged = false) {
    // A man that splits, as in ataxx, may be picked first, though its step needs only the new cell.
    const isLoneClick = this.scene.gestures.some(({ clicks }) => `${clicks}` === spot);
    if (isLoneClick && this.endingAt(spot).length === 0) this.choose(undefined);

    const gestures = this.endingAt(spot);
    if (gestures.length === 0) return this.#pickAfresh(spot, isDragged);
    // A click on one's own man may be meant to pick that one up.
    if (!isDragged && gestures[0].cost?.men.includes(spot)) return this.#confirm(spot, gestures);
    // A second click on the same cell is easily a slip, so it always asks.
    if (gestures.length > 1 || spot === this.chosen) return this.#ask(spot, gestures);
    this.#make(gestures[0], isDragged);
  }

  /** @param {string | undefined} wanted */
  choose(wanted) {
    const spot = wanted ?? this.#onlyPile();
    this.chosen = spot;
    closeMenu();
    // A reason stays until a man is picked up, so that it outlasts the click on the target that was meant.
    if (wanted) find("#refusal").textContent = "";

    const open = this.#open();
    const isNarrow = !spot && (this.sources.size <= FEW_MOVERS || this.scene.position.dice.length > 0);
    const movers = isNarrow ? [...this.sources].filter((source) => this.#isCell(source)) : [];
    /** @type {Map<string, import("../board/offers.js").Offer>} */
    const costly = new Map();
    for (const gesture of open) {
      if (gesture.cost) costly.set(targetOf(gesture), gesture.cost.men.length > 0 ? "own" : "spends");
    }
    this.board.showOffers(spot, [...new Set(open.map(targetOf))], movers, costly);
    showPrompt(this.scene, open);
    for (const held of document.querySelectorAll(".hand [data-spot]")) {
      held.setAttribute("aria-pressed", String(held.getAttribute("data-spot") === spot));
    }
  }

  /**
   * A spot that completes nothing lets the man go, picks another up, or is a mistake.
   * @param {string} spot
   * @param {boolean} isDragged
   */
  #pickAfresh(spot, isDragged) {
    const { chosen } = this;
    if (spot === chosen) return this.choose(undefined);
    if (this.sources.has(spot) && !isDragged) return this.choose(spot);

    this.choose(undefined);
    if (chosen && this.#isCell(spot)) this.explain([chosen, spot]);
    else if (!this.sources.has(spot) && this.#needsReason(spot)) this.explain([spot]);
  }

  /**
   * Where only men are moved, nobody expects anything of an empty cell.
   * @param {string} spot
   */
  #needsReason(spot) {
    const { position, gestures } = this.scene;
    const isEmpty = this.#isCell(spot) && !this.board.drawingOn(spot) && !position.walls.includes(spot);
    return !isEmpty || gestures.some(({ clicks }) => clicks.length < 2);
  }

  /** @param {Gesture} gesture */
  #make(gesture, isDragged = false) {
    this.choose(undefined);
    this.play(gesture, isDragged);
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
    const choices = gestures.map((gesture) => this.#choiceFor(gesture));
    openMenu(gestures.find(({ question }) => question)?.question, choices, this.#onScreen(cell));
  }

  /**
   * Asks before the man on a cell is taken by its own side. The harmless answer comes first.
   * @param {string} cell
   * @param {Gesture[]} gestures
   */
  #confirm(cell, gestures) {
    const man = this.scene.position.men.find((man) => man.cell === cell);
    const canMove = this.sources.has(cell);
    /** @type {Choice} */
    const spare = {
      label: canMove ? "pick it up instead" : "leave it",
      drawing: man && drawMan(this.board.game, man, this.board.front),
      take: () => this.choose(canMove ? cell : undefined),
    };
    const choices = gestures.map((gesture) => this.#choiceFor(gesture));
    if (choices.length === 1) choices[0].label = "take it";
    openMenu(`This ${gestures[0].cost?.text}.`, [spare, ...choices], this.#onScreen(cell));
  }

  /**
   * @param {Gesture} gesture
   * @returns {Choice}
   */
  #choiceFor(gesture) {
    const { game, front } = this.board;
    const { step, label, man, token } = gesture;
    const drawing = man ? drawMan(game, man, front) : token && drawToken(game, token);
    return { label, step, drawing, take: () => this.#make(gesture) };
  }

  /** @param {string} cell */
  #onScreen(cell) {
    const centre = new DOMPoint(...this.board.placeOf(cell, this.chosen).centre);
    return centre.matrixTransform(this.board.element.getScreenCTM() ?? undefined);
  }
}
