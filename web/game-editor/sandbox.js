// The editor's board, on which steps can be tried for every seat. A real game has the full table.

import { Board } from "../board/board.js";
import { describe, drawDie, drawMan, icon } from "../board/pieces.js";
import { button, capitalised, find, findAs, html } from "../dom.js";

const frame = find("#sandbox-board");

export class Sandbox {
  /** The first spot of a gesture. @type {string | undefined} */
  #chosen;

  /**
   * @param {SoundVariant} trial
   * @param {(steps: string[]) => void} trySteps
   */
  constructor({ game, scene, steps }, trySteps) {
    this.game = game;
    this.scene = scene;
    this.play = (/** @type {string} */ step) => trySteps([...steps, step]);
    this.board = new Board(game, { front: 0, shape: frame.clientWidth / frame.clientHeight, hasLabels: true });
    this.board.showPosition(scene.position, scene.lastTurn);
    frame.replaceChildren(this.board.element);
    frame.onclick = ({ target }) => {
      this.#pick((target instanceof Element && target.getAttribute("data-spot")) || undefined);
    };

    const back = findAs("#sandbox-back", HTMLButtonElement);
    const restart = findAs("#sandbox-restart", HTMLButtonElement);
    back.disabled = restart.disabled = steps.length === 0;
    back.onclick = () => trySteps(steps.slice(0, -1));
    restart.onclick = () => trySteps([]);
    find("#sandbox-situation").textContent = scene.situation;
    find("#sandbox-props").replaceChildren(...this.#dice(), ...this.#hand());
    this.#choose(undefined);
  }

  /** @param {string | undefined} spot */
  #pick(spot) {
    const ending = this.#open().filter(({ clicks }) => clicks.at(-1) === spot);
    if (ending.length === 1 && spot !== this.#chosen) return this.play(ending[0].step);
    if (ending.length > 0) return this.#offer(ending);
    const canMove = this.scene.gestures.some(({ clicks }) => clicks.length > 1 && clicks[0] === spot);
    this.#choose(canMove && spot !== this.#chosen ? spot : undefined);
  }

  /** @param {string | undefined} spot */
  #choose(spot) {
    this.#chosen = spot;
    const targets = new Set(this.#open().map(({ clicks }) => clicks[clicks.length - 1]));
    this.board.showOffers(spot, [...targets], []);
    this.#offer(this.scene.gestures.filter(({ clicks }) => clicks.length === 0));
  }

  /** The gestures that lack only their last click. */
  #open() {
    const chosen = this.#chosen;
    return this.scene.gestures.filter(({ clicks }) =>
      chosen ? clicks.length === 2 && clicks[0] === chosen : clicks.length === 1,
    );
  }

  /** @param {Gesture[]} gestures */
  #offer(gestures) {
    const buttonFor = (/** @type {Gesture} */ { step, label }) =>
      button({ "data-step": step, title: step }, () => this.play(step), capitalised(label));
    find("#sandbox-steps").replaceChildren(...gestures.map(buttonFor));
  }

  #dice() {
    const army = this.game.seats[this.scene.seat].name;
    return this.scene.position.dice.map((die) => html("span", {}, icon(drawDie(this.game, die, army))));
  }

  /** One man of each kind that the seat to act holds. */
  #hand() {
    const army = this.game.seats[this.scene.seat].name;
    const held = this.scene.position.hands.filter((man) => man.army === army);
    const pile = (/** @type {Man} */ man) =>
      button(
        { "aria-label": `${describe(this.game, man)} in hand` },
        () => this.#pick(`${army}@${man.piece}`),
        icon(drawMan(this.game, man, 0)),
      );
    return held.filter((man, index) => man.piece !== held[index - 1]?.piece).map(pile);
  }
}
