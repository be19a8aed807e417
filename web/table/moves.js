// The move list.

import { colourOf } from "../board/pieces.js";
import { button, find, html } from "../dom.js";

const list = find("#moves");

export class MoveList {
  /** What each row was drawn from, so that a long game redraws only its end. @type {string[]} */
  #drawn = [];

  /**
   * @param {Game} game
   * @param {(at: number) => void} goTo
   */
  constructor(game, goTo) {
    this.game = game;
    this.goTo = goTo;
    list.replaceChildren();
    list.style.setProperty("--seats", String(game.seats.length));
  }

  /** @param {Scene} scene */
  show({ turns, at }) {
    /** @type {Turn[][]} */
    const rows = [];
    turns.forEach((turn, index) =>
      turn.number === turns[index - 1]?.number ? rows[rows.length - 1].push(turn) : rows.push([turn]),
    );
    const texts = rows.map((row) => JSON.stringify(row));
    let kept = 0;
    while (kept < texts.length && texts[kept] === this.#drawn[kept]) kept++;
    [...list.children].slice(kept).forEach((row) => row.remove());
    list.append(...rows.slice(kept).map((row) => this.#row(row)));
    this.#drawn = texts;

    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.querySelector(`[data-at="${at}"]`);
    current?.setAttribute("aria-current", "step");
    // Scrolling it into view would move the whole page on a phone.
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  /** @param {Turn[]} turns */
  #row(turns) {
    return html(
      "li",
      {},
      html("span", { class: "number" }, `${turns[0].number}.`),
      ...turns.map((turn) => this.#turn(turn)),
    );
  }

  /** @param {Turn} turn */
  #turn({ start, seat, steps, umpire, comments }) {
    const step = (/** @type {string} */ text, /** @type {number} */ index) => {
      const at = start + index + 1;
      return button(
        { "data-at": at, tabindex: -1, class: text.startsWith("roll") ? "roll" : undefined },
        () => this.goTo(at),
        text,
      );
    };
    const notes = [...(umpire ? [umpire] : []), ...comments].map((text) => html("em", {}, text));
    const element = html("span", { class: `turn ${colourOf(this.game, seat)}` }, ...steps.map(step), ...notes);
    element.style.gridColumn = String(seat + 2);
    return element;
  }
}
