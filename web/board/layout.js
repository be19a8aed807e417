// Where the cells and their labels lie on the screen. One unit is about a cell's width.

import { bearingOf } from "./pieces.js";

/** How far the frame reaches beyond the cells. */
export const FRAME = 0.42;
const LABEL_GAP = 0.22;
const LABEL_ROOM = 0.3;
/** Labels that are nearer than this seem to name the same line. */
const LABEL_CLASH = 0.5;
const PANEL_GAP = 0.05;
const TITLE_HEIGHT = 0.5;
/** Panels leave their last row short only if they grow by this factor. */
const RAGGED_COST = 1.12;

/**
 * A cell as it is drawn. With two boards, each cell has two places.
 * @typedef {{cell: Cell, board: number, corners: Point[], centre: Point}} Place
 * @typedef {{text: string, at: Point}} Label
 * @typedef {{places: Place[], labels: Label[], titles: Label[], width: number, height: number, manSize: number}} Layout
 */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The point that lies so far along the way from one to another. @type {(from: Point, to: Point, length: number) => Point} */
export function towards(from, to, length) {
  const share = length / distance(from, to);
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** @type {(points: Point[]) => Point} */
const mean = (points) =>
  points.reduce((sum, [x, y]) => [sum[0] + x / points.length, sum[1] + y / points.length], [0, 0]);

/** @type {(points: Point[]) => [Point, Point]} */
function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

/** @type {(corners: Point[]) => [Point, Point][]} */
export const edgesOf = (corners) => corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);

/**
 * How far a ray from inside a cell goes before it leaves.
 * @param {Point[]} corners
 * @param {Point} from
 * @param {Point} way of length 1
 */
function reach(corners, from, way) {
  const crossings = edgesOf(corners).map(([a, b]) => {
    const normal = [b[1] - a[1], a[0] - b[0]];
    return (normal[0] * (a[0] - from[0]) + normal[1] * (a[1] - from[1])) / (normal[0] * way[0] + normal[1] * way[1]);
  });
  return Math.min(...crossings.filter((length) => length > 0));
}

/**
 * A label beyond one end of each file, or of each rank.
 * @param {Cell[]} cells in the order of the board
 * @param {"file" | "rank"} line
 * @param {boolean} isAtFarEnd
 * @returns {Label[]}
 */
function labelsOf(cells, line, isAtFarEnd) {
  const [axis, sign] = [line === "file" ? 1 : 0, isAtFarEnd ? 1 : -1];
  const middle = (/** @type {Cell} */ cell) => mean(bounds(cell.corners));
  /** A line of one cell runs as the one before it does. @type {Point} */
  let way = line === "file" ? [0, sign] : [sign, 0];
  return [...new Set(cells.map((cell) => cell[line]))].map((name) => {
    const [end, inner] = cells
      .filter((cell) => cell[line] === name)
      .sort((a, b) => sign * (middle(b)[axis] - middle(a)[axis]));
    const [x, y] = middle(end);
    if (inner) way = towards([0, 0], [x - middle(inner)[0], y - middle(inner)[1]], 1);
    const length = reach(end.corners, [x, y], way) + LABEL_GAP;
    return { text: String(name), at: [x + length * way[0], y + length * way[1]] };
  });
}

/**
 * Labels the files and the ranks at ends where they keep clear of each other, and if possible below and on the left.
 * @param {Cell[]} cells
 * @param {(point: Point) => Point} placed
 */
function chooseLabels(cells, placed) {
  const endsOf = (/** @type {"file" | "rank"} */ line) =>
    [false, true].map((isFar) => labelsOf(cells, line, isFar).map(({ text, at }) => ({ text, at: placed(at) })));
  const choices = endsOf("file").flatMap((files) =>
    endsOf("rank").map((ranks) => {
      const labels = [...files, ...ranks];
      const clashes = files.filter((file) => ranks.some((rank) => distance(file.at, rank.at) < LABEL_CLASH)).length;
      const [x, y] = mean(labels.map(({ at }) => at));
      return { labels, clashes, lowAndLeft: y - x };
    }),
  );
  return choices.sort((a, b) => a.clashes - b.clashes || b.lowAndLeft - a.lowAndLeft)[0].labels;
}

/**
 * In an inner corner of the board, a file and a rank end at nearly the same point.
 * @param {Label[]} labels
 */
function spread(labels) {
  labels.forEach((label, index) => {
    const near = labels
      .slice(0, index)
      .find(({ at }) => distance(at, label.at) < LABEL_ROOM && distance(at, label.at) > 0);
    if (!near) return;
    const middle = mean([near.at, label.at]);
    [near.at, label.at] = [towards(middle, near.at, LABEL_ROOM / 2), towards(middle, label.at, LABEL_ROOM / 2)];
  });
}

/**
 * The number of columns that makes the panels largest.
 * @param {number} count of panels
 * @param {number} shape the room's width over its height, both in panels
 */
function columnsFor(count, shape) {
  const roomNeeded = (/** @type {number} */ columns) =>
    Math.max(columns, shape * Math.ceil(count / columns)) * (count % columns === 0 ? 1 : RAGGED_COST);
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.sort((a, b) => roomNeeded(a) - roomNeeded(b))[0];
}

/**
 * Each level and each of two boards is a panel.
 * @param {Game} game
 * @param {number} front the seat at the bottom
 * @param {number} shape the width of the room over its height
 * @returns {Layout}
 */
export function layOut(game, front, shape) {
  const angle = (bearingOf(game, front) * Math.PI) / 180;
  /** @type {(point: Point) => Point} */
  const turned = ([x, y]) => [x * Math.cos(angle) - y * Math.sin(angle), -x * Math.sin(angle) - y * Math.cos(angle)];
  const levels = [...new Set(game.cells.map(({ level }) => level))];
  const panels = levels.flatMap((level) =>
    Array.from({ length: game.boards }, (_, index) => ({ level, board: index + 1 })),
  );
  const [[left, top], [right, bottom]] = bounds(game.cells.flatMap(({ corners }) => corners.map(turned)));
  const margin = panels.length > 1 ? FRAME + PANEL_GAP : FRAME;
  // Over a board of squares the frame is straight and has no labels, so the title can lie on it.
  const headroom = panels.length > 1 && game.cells[0].corners.length !== 4 ? TITLE_HEIGHT : 0;
  const width = right - left + 2 * margin;
  const height = bottom - top + 2 * margin + headroom;
  const columns = columnsFor(panels.length, (shape * height) / width);

  const { corners } = game.cells[0];
  const manSize =
    2 * distance(mean(corners), mean(corners.slice(0, 2))) * ({ 3: 1.08, 6: 0.9 }[corners.length] ?? 0.98);
  /** @type {Layout} */
  const layout = {
    places: [],
    labels: [],
    titles: [],
    width: columns * width,
    height: Math.ceil(panels.length / columns) * height,
    manSize,
  };
  panels.forEach(({ level, board }, index) => {
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    /** @type {(point: Point) => Point} */
    const placed = (point) => [turned(point)[0] - left + x + margin, turned(point)[1] - top + y + margin + headroom];
    const cells = game.cells.filter((cell) => cell.level === level);
    layout.places.push(
      ...cells.map((cell) => ({ cell, board, corners: cell.corners.map(placed), centre: placed(mean(cell.corners)) })),
    );
    layout.labels.push(...chooseLabels(cells, placed));
    const names = [levels.length > 1 && `Level ${level}`, game.boards > 1 && `Board ${"AB"[board - 1]}`].filter(
      Boolean,
    );
    if (names.length > 0)
      layout.titles.push({ text: names.join(", "), at: [x + width / 2, y + PANEL_GAP + FRAME / 2] });
  });
  spread(layout.labels);
  return layout;
}
