// The men and the tools of the position editor. One of them is chosen, and says what a click on a cell does.

import { describe, drawMan, drawToken, drawWall, icon } from "../board/pieces.js";
import { button, capitalised, html } from "../dom.js";

/** @type {Tool} */
export const MOVE = { kind: "move" };

/** @type {(game: Game, thing: Thing, front: number) => SVGElement} */
export function drawThing(game, thing, front) {
  if (thing.kind === "man") return drawMan(game, thing.man, front);
  return thing.kind === "token" ? drawToken(game, thing.token) : drawWall(game);
}

/** @type {(game: Game, thing: Thing) => string} */
export function describeThing(game, thing) {
  if (thing.kind === "man") return describe(game, thing.man);
  if (thing.kind === "wall") return capitalised(game.wallName ?? "wall");
  return `${thing.token.army} token${thing.token.flipped ? ", flipped" : ""}`;
}

/** @type {(tool: Tool) => tool is Thing} */
export const isThing = (tool) => tool.kind === "man" || tool.kind === "token" || tool.kind === "wall";

export class Palette {
  element = html("div", { id: "palette", role: "group", "aria-label": "Men and tools" });

  /** @type {Tool} */
  tool = MOVE;

  /** @type {Map<Element, Tool>} */
  #tools = new Map();

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.onChoice = onChoice;
  }

  /**
   * @param {OpenedDiagram} opened
   * @param {number} front
   */
  fill({ game, palette }, front) {
    this.#tools.clear();
    const picture = (/** @type {Thing} */ thing) =>
      this.#button(thing, describeThing(game, thing), icon(drawThing(game, thing, front)));

    const rows = game.seats.map(({ name: army }) => {
      const men = game.pieces.map(({ symbol }) => picture({ kind: "man", man: { army, piece: symbol } }));
      const faces = palette.tokenName ? [false, true] : [];
      const tokens = faces.map((flipped) => picture({ kind: "token", token: { army, flipped } }));
      return html("div", { class: "things" }, ...men, ...tokens);
    });
    if (game.wallName) rows.push(html("div", { class: "things" }, picture({ kind: "wall" })));

    const tools = [
      this.#button(MOVE, "Move men", "Move"),
      this.#button({ kind: "erase" }, "Remove men", "Remove"),
      ...palette.marks.map((mark) => this.#button({ kind: "mark", mark }, `Toggle: ${mark}`, capitalised(mark))),
    ];
    if (game.pieces.some(({ facings }) => facings > 1)) {
      tools.push(this.#button({ kind: "turn" }, "Turn a man clockwise", "Turn"));
    }

    this.element.replaceChildren(...rows, html("div", { class: "buttons" }, ...tools));
    const name = JSON.stringify(this.tool);
    this.choose([...this.#tools.values()].find((tool) => JSON.stringify(tool) === name) ?? MOVE);
  }

  /** @param {Tool} chosen */
  choose(chosen) {
    this.tool = chosen;
    for (const [element, tool] of this.#tools) element.setAttribute("aria-pressed", String(tool === chosen));
    this.onChoice();
  }

  /** @param {string} symbol */
  focusOn(symbol) {
    const [element] = [...this.#tools].find(([, tool]) => tool.kind === "man" && tool.man.piece === symbol) ?? [];
    if (element instanceof HTMLElement) element.focus();
  }

  /** @param {Element} target */
  toolAt(target) {
    const element = target.closest("button");
    return element ? this.#tools.get(element) : undefined;
  }

  /**
   * A second click on a tool puts it down.
   * @param {Tool} tool
   * @param {string} label
   * @param {Node | string} face
   */
  #button(tool, label, face) {
    const attributes = { title: label, "aria-label": typeof face === "string" ? undefined : label };
    const element = button(attributes, () => this.choose(this.tool === tool ? MOVE : tool), face);
    this.#tools.set(element, tool);
    return element;
  }
}
