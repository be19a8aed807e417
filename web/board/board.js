// Draws any game from its geometry.

import { svg } from "../dom.js";
import { drawArrow, pathOf } from "./arrow.js";
import { FRAME, distance, edgesOf, layOut, towards } from "./layout.js";
import { drawOffer } from "./offers.js";
import { drawMark } from "./marks.js";
import { drawDie, drawMan, drawToken, drawWall } from "./pieces.js";

/** @typedef {import("./layout.js").Place} Place */

const SLIDE_MILLISECONDS = 140;
/** A man on a token is drawn smaller, so that the token still shows. */
const ON_TOKEN = 0.74;

/** @type {(place: Place, style: string) => SVGElement} */
const tint = ({ corners }, style) => svg("path", { class: style, d: `${pathOf(corners)}z` });

/** Text is scaled down from a usual size, since browsers set very small type badly. */
const caption = (/** @type {import("./layout.js").Label} */ { text, at }, /** @type {string} */ style) =>
  svg("text", { class: style, transform: `translate(${at}) scale(.01)` }, text);

/**
 * The edges between cells of different blocks.
 * @param {Place[]} places
 */
function blockLines(places) {
  const blocks = new Map();
  return places.flatMap(({ cell, corners }) =>
    edgesOf(corners).flatMap((edge) => {
      const key = towards(edge[0], edge[1], distance(...edge) / 2)
        .map((axis) => Math.round(axis * 20 + 0.25))
        .join();
      const isBorder = blocks.has(key) && blocks.get(key) !== cell.block;
      blocks.set(key, cell.block);
      return isBorder ? [pathOf(edge)] : [];
    }),
  );
}

/**
 * The lines and the river of a board on which the men stand on points.
 * @param {Game} game
 * @param {Place[]} places
 */
function drawLattice({ lattice }, places) {
  if (!lattice) return [];
  return [...new Set(places.map(({ board }) => board))].flatMap((panel) => {
    const centres = new Map(
      places.filter(({ board }) => board === panel).map(({ cell, centre }) => [cell.name, centre]),
    );
    const through = (/** @type {string[]} */ names) =>
      pathOf(names.map((name) => centres.get(name)).filter((centre) => centre !== undefined));
    const lines = svg("path", { class: "lattice", d: lattice.lines.map(through).join("") });
    return lattice.river.length > 0
      ? [svg("path", { class: "river", d: `${through(lattice.river)}z` }), lines]
      : [lines];
  });
}

/** What each drawing was made from. @type {WeakMap<Element, string>} */
const origins = new WeakMap();

/**
 * Makes only the drawings that a layer lacks, so that a move repaints little.
 * @param {Element} layer
 * @param {{looks: unknown, draw: () => Element}[]} wanted
 */
function update(layer, wanted) {
  const missing = new Map(wanted.map(({ looks, draw }) => [JSON.stringify(looks), draw]));
  [...layer.children]
    .filter((drawing) => !missing.delete(origins.get(drawing) ?? ""))
    .forEach((drawing) => drawing.remove());
  missing.forEach((draw, looks) => origins.set(layer.appendChild(draw()), looks));
}

export class Board {
  #layers = {
    recent: svg("g"),
    chosen: svg("g"),
    walls: svg("g"),
    tokens: svg("g"),
    men: svg("g"),
    offers: svg("g"),
    arrows: svg("g"),
    advice: svg("g"),
    doodles: svg("g"),
    cursor: svg("g"),
  };

  /** Which board each man stands on, by its cell. @type {Map<string, number>} */
  #boards = new Map();

  /**
   * @param {Game} game
   * @param {{front: number, shape: number, hasLabels: boolean}} view the seat at the bottom, and the shape of the room
   */
  constructor(game, { front, shape, hasLabels }) {
    this.game = game;
    this.front = front;
    this.layout = layOut(game, front, shape);
    const { places, labels, titles, width, height } = this.layout;
    const shades = game.cells.some(({ shade }) => shade === 2) ? ["middle", "dark", "light"] : ["dark", "light"];
    const cellOf = (/** @type {Place} */ { cell, board, corners }) =>
      svg("path", {
        class: `cell ${shades[cell.shade]}`,
        d: `${pathOf(corners)}z`,
        "data-spot": cell.name,
        "data-board": board,
      });
    this.element = svg(
      "svg",
      { class: `board ${game.tradition}`, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
      svg("path", {
        class: "frame",
        d: places.map(({ corners }) => `${pathOf(corners)}z`).join(""),
        "stroke-width": 2 * FRAME * (hasLabels ? 1 : 0.5),
      }),
      ...places.map(cellOf),
      ...drawLattice(game, places),
      ...places.filter(({ cell }) => cell.landmark).map((place) => tint(place, "landmark")),
      this.#layers.recent,
      this.#layers.chosen,
      svg("path", { class: "block-lines", d: blockLines(places).join("") }),
      ...(hasLabels
        ? [...labels.map((label) => caption(label, "label")), ...titles.map((title) => caption(title, "title"))]
        : []),
      ...Object.values(this.#layers).slice(2),
    );
  }

  /** @param {string} name */
  placesOf(name) {
    return this.layout.places.filter(({ cell }) => cell.name === name);
  }

  /**
   * A cell on the board where a man stands: by default, the man on that cell.
   * @param {string} name
   */
  placeOf(name, mansCell = name) {
    const places = this.placesOf(name);
    return places.find(({ board }) => board === this.#boards.get(mansCell)) ?? places[0];
  }

  /**
   * @param {Pick<Position, "men" | "tokens" | "walls" | "proposals">} position
   * @param {string[][]} lastTurn the cells of each of its steps
   */
  showPosition({ men, tokens, walls, proposals }, lastTurn) {
    const { game, front } = this;
    this.#boards = new Map(men.map(({ cell, board }) => [cell, board]));
    const lying = tokens.flatMap((token) =>
      this.placesOf(token.cell).map(({ board, centre }) => {
        const attributes = { "data-token": token.cell, class: this.#boards.has(token.cell) ? "covered" : undefined };
        return {
          looks: [token, board, attributes],
          draw: () => svg("g", attributes, this.put(drawToken(game, token), centre)),
        };
      }),
    );
    const standing = men.flatMap((man) =>
      this.placesOf(man.cell).map(({ board, centre }) => {
        // A man on the other board is a shadow, since nothing can arrive on its cell.
        const attributes =
          board === man.board
            ? { "data-man": `${man.army} ${man.piece} ${man.cell}`, "data-on": man.cell }
            : { class: "shadow" };
        const size = this.layout.manSize * (tokens.some(({ cell }) => cell === man.cell) ? ON_TOKEN : 1);
        return {
          looks: [man, board, size],
          draw: () => svg("g", attributes, this.put(drawMan(game, man, front), centre, size)),
        };
      }),
    );
    const blocked = walls.flatMap((cell) =>
      this.placesOf(cell).map(({ board, centre }) => ({
        looks: [cell, board],
        draw: () => svg("g", { "data-wall": cell }, this.put(drawWall(game), centre)),
      })),
    );
    update(this.#layers.walls, blocked);
    update(this.#layers.tokens, lying);
    update(this.#layers.men, standing);
    const recent = [...new Set(lastTurn.flat())].flatMap((name) => this.placesOf(name));
    this.#layers.recent.replaceChildren(...recent.map((place) => tint(place, "recent")));
    const series =
      lastTurn.length > 1 && !game.wallName ? lastTurn.flatMap((cells) => this.#arrow(cells, "played")) : [];
    this.#layers.arrows.replaceChildren(
      ...series,
      ...proposals.flatMap(({ cells, state }) => this.#arrow(cells, state)),
    );
  }

  /**
   * Adds to what `showPosition` has marked.
   * @param {CellMark[]} marks
   * @param {string[][]} lastTurn
   */
  showMarks(marks, lastTurn) {
    const tinted = new Set(lastTurn.flat());
    for (const mark of marks.filter(({ cell, mark }) => mark !== "moved" || !tinted.has(cell))) {
      this.#layers.recent.append(
        ...this.placesOf(mark.cell).map((place) => drawMark(mark, place, this.layout.manSize)),
      );
    }
  }

  /**
   * For a picture that has nothing round it: the dice, or else the first seat's hand, in the middle.
   * @param {Position} position
   */
  showProps({ dice, hands }) {
    const [{ game }, { width, height }, army] = [this, this.layout, this.game.seats[0].name];
    // Where hands are part of the tradition, they tell nothing of the game.
    const held = (game.tradition === "western" ? hands : [])
      .filter((man, index) => man.army === army && man.piece !== hands[index - 1]?.piece)
      .slice(0, 3);
    const props = [...dice, ...held.map(({ piece }) => ({ face: 0, piece }))].map((die) => drawDie(game, die, army));
    const put = (/** @type {SVGElement} */ prop, /** @type {number} */ index) =>
      dice.length > 0
        ? this.put(prop, [width / 2 + 2 * index + 1 - props.length, height / 2], 1.8)
        : this.put(prop, [width - 0.8 - 1.5 * index, height - 0.8], 1.4);
    this.#layers.arrows.append(...props.map(put));
  }

  /**
   * Lets the man that has arrived glide from where it was.
   * @param {string[]} cells
   */
  slide(cells) {
    const [from, to] = [cells[0], cells[cells.length - 1]];
    if (
      matchMedia("(prefers-reduced-motion: reduce)").matches ||
      from === to ||
      !this.#boards.has(to) ||
      this.#boards.has(from)
    )
      return;
    const [start, end] = [this.placeOf(from, to).centre, this.placeOf(to).centre];
    const transform = [`translate(${start[0] - end[0]}px, ${start[1] - end[1]}px)`, "none"];
    this.drawingOn(to)?.animate({ transform }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  /**
   * The man on a cell, or else the token.
   * @param {string} name
   */
  drawingOn(name) {
    const drawings = [...this.#layers.men.children, ...this.#layers.tokens.children];
    return drawings.find((drawing) => ["data-on", "data-token"].some((key) => drawing.getAttribute(key) === name));
  }

  /**
   * @param {string | undefined} chosen the spot that has been picked
   * @param {string[]} targets
   * @param {string[]} movers cells to draw the eye to
   * @param {Map<string, import("./offers.js").Offer>} costly the targets that are marked for what a step there gives up
   */
  showOffers(chosen, targets, movers, costly = new Map()) {
    const size = this.layout.manSize;
    const placesFor = (/** @type {string} */ name) =>
      chosen && this.#boards.has(chosen) ? [this.placeOf(name, chosen)] : this.placesOf(name);
    const marker = (/** @type {Place} */ place) => {
      const { name } = place.cell;
      if (name === chosen) return drawOffer("turn", place, size);
      return drawOffer(costly.get(name) ?? (this.#boards.has(name) ? "capture" : "vacant"), place, size);
    };
    const picked = chosen ? placesFor(chosen).map((place) => tint(place, "chosen")) : [];
    this.#layers.chosen.replaceChildren(...picked, ...movers.map((name) => tint(this.placeOf(name), "mover")));
    this.#layers.offers.replaceChildren(...targets.flatMap(placesFor).map(marker));
  }

  /** @param {SVGElement[]} drawings */
  showAdvice(drawings) {
    this.#layers.advice.replaceChildren(...drawings);
  }

  /** @param {SVGElement[]} drawings */
  showDoodles(drawings) {
    this.#layers.doodles.replaceChildren(...drawings);
  }

  /** @param {Place} place */
  showCursor(place) {
    this.#layers.cursor.replaceChildren(tint(place, "cursor"));
  }

  /**
   * @param {SVGElement} drawing
   * @param {Point} centre
   */
  put(drawing, [x, y], size = this.layout.manSize) {
    return svg("g", { transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})` }, drawing);
  }

  /**
   * Of two boards, they are on that of the man on the first cell.
   * @param {string[]} cells
   */
  centresOf(cells) {
    return cells.map((name) => this.placeOf(name, cells[0]).centre);
  }

  /**
   * A step that has been played and touches only one cell needs no ring.
   * @param {string[]} cells
   * @param {string} style
   */
  #arrow(cells, style) {
    if (style === "played" && cells.length < 2) return [];
    return drawArrow(this.centresOf(cells), this.layout.manSize, style);
  }
}
