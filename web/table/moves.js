// The move list, with its comments and variations.

import { colourOf } from "../board/pieces.js";
import { button, find, html } from "../dom.js";

export const MAIN_LINE = 0;

/** Such as `[%clk 0:05:00]`. */
const COMMAND = /\[%(\w+)\s+([^\]]*)\]/g;
/** Other commands are for other programs. */
const COMMAND_NAMES = new Map([
  ["clk", "Clock"],
  ["eval", "Score"],
]);

const list = find("#moves");

/** Scrolling it into view would move the parts round the list too. */
export function centreCurrent() {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

// The list has the room that the status and the tools leave.
new ResizeObserver(centreCurrent).observe(list);

/** @param {string} text */
function commentOf(text) {
  const readings = [...text.matchAll(COMMAND)]
    .filter(([, name]) => COMMAND_NAMES.has(name))
    .map(([, name, value]) => html("data", { class: name, value, title: COMMAND_NAMES.get(name) }, value));
  return html("em", {}, ...readings, text.replace(COMMAND, "").trim());
}

export class MoveList {
  /** What each row was drawn from, so that a long game redraws only its end. @type {string[]} */
  #drawn = [];

  /**
   * @param {Game} game
   * @param {(line: number, at: number) => void} goTo
   */
  constructor(game, goTo) {
    this.game = game;
    this.goTo = goTo;
    list.replaceChildren();
    list.style.setProperty("--seats", String(game.seats.length));
  }

  /** @param {Scene} scene */
  show({ turns, line, at }) {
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
    this.#buttonFor(line, at)?.setAttribute("aria-current", "step");
    centreCurrent();
  }

  /**
   * The lines that have a step of their own before a point, beside the line that is shown, in the list's order.
   * @param {number} line
   * @param {number} at
   */
  linesAt(line, at) {
    const current = this.#buttonFor(line, at);
    if (!current) return [];
    const isFirst = (/** @type {Element} */ step) => step.closest(".variation")?.querySelector("button") === step;
    const parentOf = (/** @type {Element} */ step) =>
      step.closest(".variation")?.parentElement?.closest("[data-of]")?.getAttribute("data-of");
    const lineOf = (/** @type {Element} */ step) => step.getAttribute("data-line");
    const trunk = isFirst(current) ? parentOf(current) : lineOf(current);
    return [...list.querySelectorAll(`[data-at="${at}"]`)]
      .filter((step) => lineOf(step) === trunk || (isFirst(step) && parentOf(step) === trunk))
      .map((step) => Number(lineOf(step)));
  }

  /**
   * Before a variation begins, the step is one of a line round it.
   * @param {number} line
   * @param {number} at
   */
  #buttonFor(line, at) {
    let holder = list.querySelector(`[data-of="${line}"]`);
    for (; holder; holder = holder.parentElement?.closest("[data-of]") ?? null) {
      const step = list.querySelector(`[data-line="${holder.getAttribute("data-of")}"][data-at="${at}"]`);
      if (step) return step;
    }
    return null;
  }

  /** @param {Turn[]} turns */
  #row(turns) {
    const column = (/** @type {Turn} */ turn) => {
      const element = html("span", { class: `turn ${colourOf(this.game, turn.seat)}` }, ...this.#turn(turn, MAIN_LINE));
      element.style.gridColumn = String(turn.seat + 2);
      return element;
    };
    return html(
      "li",
      { "data-of": MAIN_LINE },
      html("span", { class: "number" }, turns[0].number === null ? "" : `${turns[0].number}.`),
      ...turns.map(column),
      ...turns.flatMap(({ variations }) => variations.map((variation) => this.#variation(variation))),
    );
  }

  /**
   * @param {Variation} variation
   * @returns {HTMLElement}
   */
  #variation({ line, turns }) {
    const parts = turns.flatMap((turn, index) => {
      const needsNumber = turn.number !== turns[index - 1]?.number || turns[index - 1].variations.length > 0;
      const number = html("span", { class: "number" }, `${turn.number}${turn.seat === 0 ? "." : "…"}`);
      return [
        ...(needsNumber ? [number] : []),
        ...this.#turn(turn, line),
        ...turn.variations.map((inner) => this.#variation(inner)),
      ];
    });
    return html("div", { class: "variation", "data-of": line }, ...parts);
  }

  /**
   * @param {Turn} turn
   * @param {number} line
   */
  #turn({ start, steps, umpire, comments }, line) {
    const step = (/** @type {string} */ text, /** @type {number} */ index) => {
      const at = start + index + 1;
      const style = text.startsWith("roll") ? "roll" : undefined;
      return button({ "data-line": line, "data-at": at, tabindex: -1, class: style }, () => this.goTo(line, at), text);
    };
    return [...steps.map(step), ...(umpire ? [html("em", {}, umpire)] : []), ...comments.map(commentOf)];
  }
}
