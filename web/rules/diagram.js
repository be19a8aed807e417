// The pictures of a rulebook: a part of the game's own board, with one man and the signs for its moves.

import { Board } from "../board/board.js";
import { drawMan } from "../board/pieces.js";
import { html, svg } from "../dom.js";
import { drawSign } from "./marks.js";

/** How large a man is drawn, where there is room. */
const MAN_PIXELS = 24;
/** A picture of many cells shrinks to this height. */
const MAX_HEIGHT_PIXELS = 230;
/** The width of the room over its height. It is wide, so that levels stand side by side. */
const ROOM_SHAPE = 3;
/** How far the sign that a slide goes on stands from the middle of its cell, in the size of a man. */
const ONWARD_OFFSET = 0.42;

/**
 * A board that nothing takes for the one that is played on.
 * @param {Board} board
 */
function asPicture({ element, layout }) {
  for (const part of element.querySelectorAll("*")) {
    for (const name of ["data-spot", "data-man", "data-on", "data-token", "data-wall"]) part.removeAttribute(name);
  }
  const scale = Math.min(MAN_PIXELS / layout.manSize, MAX_HEIGHT_PIXELS / layout.height);
  element.setAttribute("width", String(Math.round(scale * layout.width)));
  return element;
}

/**
 * @param {Game} game
 * @param {Position} start
 */
export function drawStart(game, start) {
  const board = new Board(game, { front: 0, shape: ROOM_SHAPE / 2, hasLabels: true });
  board.showPosition(start, []);
  return html("figure", { class: "start" }, asPicture(board), html("figcaption", {}, "A starting position"));
}

/**
 * The game with only some of its cells, on one board.
 * @param {Game} game
 * @param {string[]} names
 * @returns {Game}
 */
function cropped(game, names) {
  const kept = new Set(names);
  const isWhole = (/** @type {string[]} */ cells) => cells.every((name) => kept.has(name));
  const cells = game.cells.filter(({ name }) => kept.has(name)).map((cell) => ({ ...cell, landmark: false }));
  const lattice = game.lattice && {
    lines: game.lattice.lines.filter(isWhole),
    river: isWhole(game.lattice.river) ? game.lattice.river : [],
  };
  return { ...game, cells, lattice, boards: 1 };
}

/**
 * The way from one cell to another on the screen, in degrees clockwise from the right. Levels make no difference.
 * @param {Cell} from
 * @param {Cell} to
 */
function angleBetween(from, to) {
  const middle = (/** @type {Cell} */ { corners }, /** @type {number} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return (Math.atan2(middle(from, 1) - middle(to, 1), middle(to, 0) - middle(from, 0)) * 180) / Math.PI;
}

/**
 * @param {Game} game
 * @param {PieceRules} rules
 * @param {MoveDiagram} diagram
 */
export function drawDiagram(game, rules, { caption, cells, figures, marks, obstacles, zone }) {
  const board = new Board(cropped(game, cells), { front: 0, shape: ROOM_SHAPE, hasLabels: false });
  const { manSize, titles } = board.layout;
  const army = game.seats[rules.seat].name;

  /** @type {(name: string, drawing: SVGElement, turn?: string) => SVGElement} */
  const put = (name, drawing, turn = "") => {
    const transform = `translate(${board.placeOf(name).centre}) scale(${manSize / 100}) ${turn} translate(-50 -50)`;
    return svg("g", { transform, "data-cell": name }, drawing);
  };
  const shade = (/** @type {string} */ name) =>
    svg("polygon", { class: "sign", "data-sign": "zone", points: board.placeOf(name).corners.join(" ") });
  const arrow = (/** @type {string} */ name) => {
    const angle = angleBetween(board.placeOf(figures[0].cell).cell, board.placeOf(name).cell);
    return put(name, drawSign("onward"), `rotate(${angle}) translate(${100 * ONWARD_OFFSET} 0) scale(.7)`);
  };

  board.element.append(
    ...zone.map(shade),
    ...obstacles.map((name) => put(name, drawSign("obstacle"))),
    ...marks.map(({ cell, kind }) => put(cell, drawSign(kind))),
    ...marks.filter(({ onward }) => onward).map(({ cell }) => arrow(cell)),
    ...figures.map((figure) => put(figure.cell, drawMan(game, { ...figure, army }, 0))),
    ...titles.map(({ text, at }) => svg("text", { class: "level", transform: `translate(${at}) scale(.01)` }, text)),
  );
  return html("figure", {}, asPicture(board), ...(caption ? [html("figcaption", {}, caption)] : []));
}
