// Men, tokens and dice, each drawn in a box of 100 by 100.

import { html, svg } from "../dom.js";
import { ART, HUBS, PLAQUE, STONE, WALLS } from "./art.js";
import { drawChart } from "./chart.js";
import { drawDisc, drawWedge } from "./eastern.js";
import { figureOf } from "./western.js";

/** By the number of seats. Of four, partners are both light or both dark. */
const COLOURS = new Map([
  [3, ["ivory", "red", "ebony"]],
  [4, ["ivory", "ebony", "gold", "blue"]],
]);

/** The inks of the two sides. @type {Record<string, string[]>} */
const INKS = { xiangqi: ["red", "ebony"], janggi: ["blue", "red"] };

const WESTERN_SET = "western set";

/** @type {(game: Game) => boolean} */
export const hasCharacters = ({ tradition }) => tradition !== "western" && tradition !== "stones";

/** The browser remembers the choice. */
let prefersWesternSet = localStorage.getItem(WESTERN_SET) === "true";

export function switchSet() {
  prefersWesternSet = !prefersWesternSet;
  localStorage.setItem(WESTERN_SET, String(prefersWesternSet));
}

/** @type {(game: Game) => Game["tradition"]} */
export const setOf = (game) => (hasCharacters(game) && prefersWesternSet ? "western" : game.tradition);

const BADGES = new Map([
  ["royal", "M66 30l-3-22 9 8 7-12 7 12 9-8-3 22z"],
  ["marked", "M34 27L50 2l16 25q-16 6-32 0z"],
  ["promoted", "M80 8l9 9-9 9-9-9z"],
  ["odd", "M17 4l3.5 8 8.5 1-6.5 6 2 8.5L17 23l-7.5 4.5 2-8.5L5 13l8.5-1z"],
]);

/** For each face of a die, its places on a grid of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {(game: Game, army: string) => number} */
export const seatOf = (game, army) => game.seats.findIndex(({ name }) => name === army);

/** @type {(game: Game, seat: number) => string} */
export const colourOf = (game, seat) =>
  (INKS[setOf(game)] ?? COLOURS.get(game.seats.length) ?? ["ivory", "ebony"])[seat];

/** How far a seat's forward is from the first seat's, in degrees clockwise. @type {(game: Game, seat: number) => number} */
export const bearingOf = (game, seat) => (360 * seat) / game.seats.length;

/** @type {(game: Game, man: Man) => Piece} */
const pieceOf = (game, man) => game.pieces.find(({ symbol }) => symbol === man.piece) ?? game.pieces[0];

/** @type {(game: Game, man: ManInPlay) => string} */
export function describe(game, man) {
  const command = man.commander ? [`moved by ${man.commander}`] : [];
  return [`${man.army} ${pieceOf(game, man).name}`, ...(man.marks ?? []), ...command].join(", ");
}

/** @type {(game: Game, seat: number) => HTMLElement} */
export const swatch = (game, seat) => html("span", { class: `swatch ${colourOf(game, seat)}` });

/** A drawing as an element of the page. @type {(drawing: SVGElement) => SVGElement} */
export const icon = (drawing) => svg("svg", { class: "icon", viewBox: "0 0 100 100", "aria-hidden": "true" }, drawing);

/** @type {(parts: import("./art.js").Part[]) => SVGElement[]} */
const drawParts = (parts) =>
  parts.map(({ style, path, transform }) => svg("path", { class: style, d: path, transform }));

/**
 * A disc that shows where it points, with a barb for each cell of its range.
 * @param {Piece} piece
 * @param {number} heading
 */
function drawDial({ name, rays }, heading) {
  // A piece with a hub of its own is drawn at the full size, so that the hub leaves its rays clear.
  const extent = HUBS.has(name) ? 3 : Math.max(...rays.map(({ range }) => range));
  const ray = (/** @type {Piece["rays"][0]} */ { angle, range }) => {
    const tip = 28 - 6 * extent;
    const barbs = Array.from({ length: range }, (_, index) => `M44.5 ${tip + 6 + 8 * index}l5.5-6 5.5 6`);
    return svg("path", {
      class: "line ray",
      d: `M50 50V${tip}${barbs.join("")}`,
      transform: `rotate(${heading + angle} 50 50)`,
    });
  };
  const radius = 31 + 4.5 * extent;
  return [
    svg("circle", { class: "body", cx: 50, cy: 50, r: radius }),
    ...rays.map(ray),
    svg("circle", { class: "dot", cx: 50, cy: 50, r: 5 }),
  ];
}

/**
 * @param {Piece} piece
 * @param {number} heading
 */
function drawWestern(piece, heading) {
  const figure = figureOf(piece);
  const badge = (/** @type {string} */ mark) => svg("path", { class: `badge ${mark}`, d: BADGES.get(mark) });
  const isDial = piece.rays.length > 0 && !ART.has(piece.name.toLowerCase());
  if (isDial) {
    const hub = HUBS.get(piece.name);
    return [...drawDial(piece, heading), ...(hub ? [svg("path", { class: "badge", d: hub })] : [])];
  }
  const drawings = drawParts(figure?.parts ?? PLAQUE);
  if (!figure) drawings.push(svg("g", { transform: "translate(19 12.5) scale(.62)" }, drawChart(piece, heading)));
  if (figure?.isOdd) drawings.push(badge("odd"));
  if (piece.symbol.startsWith("+")) drawings.push(badge("promoted"));
  if (piece.facings > 1)
    drawings.push(svg("path", { class: "pointer", d: "M50-1l15 19H35z", transform: `rotate(${heading} 50 50)` }));
  return drawings;
}

/**
 * @param {Game} game
 * @param {ManInPlay} man
 * @param {number} front the seat from which the board is seen
 */
export function drawMan(game, man, front) {
  const [piece, seat, marks] = [pieceOf(game, man), seatOf(game, man.army), man.marks ?? []];
  const heading = bearingOf(game, seat) - bearingOf(game, front) + (360 * (man.facing ?? 0)) / piece.facings;
  const set = setOf(game);
  const drawing = svg("g", { class: `man ${colourOf(game, seat)}${marks.includes("frozen") ? " frozen" : ""}` });
  if (marks.includes("in check"))
    drawing.append(svg("circle", { class: "check", cx: 50, cy: 50, r: set === "western" ? 46 : 54 }));
  if (marks.includes("gives check")) drawing.append(svg("circle", { class: "checker", cx: 50, cy: 50, r: 46 }));
  if (set === "western") drawing.append(...drawWestern(piece, heading));
  else if (set === "stones") drawing.append(...drawParts(STONE));
  else if (set === "shogi") drawing.append(drawWedge(piece, seat, heading));
  else drawing.append(drawDisc(set, piece, seat, heading));
  drawing.append(
    ...[...BADGES]
      .filter(([mark]) => marks.includes(mark))
      .map(([mark, d]) => svg("path", { class: `badge ${mark}`, d })),
  );
  if (man.commander) {
    const colour = colourOf(game, seatOf(game, man.commander));
    drawing.append(svg("circle", { class: `commander ${colour}`, cx: 78, cy: 78, r: 17 }));
  }
  return drawing;
}

/** @type {(game: Game) => SVGElement} */
export const drawWall = ({ wallName }) =>
  svg("g", { class: wallName === "duck" ? "gold" : "stonework" }, ...drawParts(WALLS[wallName ?? "wall"]));

/**
 * A ring, which still shows round a man that stands on it. Its back is studded.
 * @param {Game} game
 * @param {Token} token
 */
export function drawToken(game, { army, flipped }) {
  const ring = (/** @type {string} */ style) => svg("circle", { class: style, cx: 50, cy: 50, r: 41, pathLength: 8 });
  const hub = flipped ? "M39 39h22v22H39z" : "M50 30l5 15 15 5-15 5-5 15-5-15-15-5 15-5z";
  const studs = flipped ? [ring("studs")] : [];
  return svg(
    "g",
    { class: `token ${colourOf(game, seatOf(game, army))}` },
    ring("rim"),
    ring("ring"),
    ...studs,
    svg("path", { class: "body hub", d: hub }),
  );
}

/**
 * @param {Game} game
 * @param {Die} die
 * @param {string} army the one that has rolled
 */
export function drawDie(game, { face, piece }, army) {
  const cube = svg("rect", { class: "die", x: 3, y: 3, width: 94, height: 94, rx: 18 });
  if (piece)
    return svg("g", {}, cube, svg("g", { transform: "translate(9 9) scale(.82)" }, drawMan(game, { army, piece }, 0)));
  const pip = (/** @type {number} */ place) =>
    svg("circle", { class: "pip", cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 });
  return svg("g", {}, cube, ...[...PIPS[face]].map(Number).map(pip));
}
