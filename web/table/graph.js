// The graph of a review: the share of the point that a side can expect after each turn.

import { colourOf } from "../board/pieces.js";
import { svg } from "../dom.js";

/** The graph is drawn in a square of this side, and stretched to its room. */
const SIDE = 100;
/** Keeps a won game's curve off the edge. */
const MARGIN = 4;

/** @type {(game: Game) => boolean} */
export const hasTwoSides = ({ seats }) => seats.every(({ side }) => side <= 2);

/**
 * With two sides it is the first side's, and with three the mover's.
 * @type {(game: Game, turn: JudgedTurn) => number}
 */
export const shareOf = (game, { seat, share }) =>
  hasTwoSides(game) && game.seats[seat].side === 2 ? 1 - share : share;

/** @type {(share: number) => number} */
const heightOf = (share) => SIDE - MARGIN - share * (SIDE - 2 * MARGIN);

/** @type {(index: number, total: number) => number} */
const widthUpTo = (index, total) => (SIDE * (index + 1)) / (total + 0.5);

/**
 * The index of the turn that lies nearest to a point.
 * @param {number} part of the graph's width
 * @param {GameReview} review
 */
export function turnAt(part, { turns, total }) {
  const index = Math.round(part * (total + 0.5)) - 1;
  return Math.max(0, Math.min(turns.length - 1, index));
}

/**
 * @param {Game} game
 * @param {GameReview} review
 * @param {number} current the index of the turn that is shown, or -1
 */
export function drawGraph(game, { turns, total }, current) {
  const points = turns.map((turn, index) => ({ turn, x: widthUpTo(index, total), y: heightOf(shareOf(game, turn)) }));
  const through = (/** @type {typeof points} */ own) => `M0 ${own[0].y}${own.map(({ x, y }) => `L${x} ${y}`).join("")}`;

  // Of three sides, each one's share is known only after its own turns.
  const curveOf = (/** @type {number} */ seat) => {
    const own = points.filter(({ turn }) => turn.seat === seat);
    return own.length > 0 ? [svg("path", { class: `curve ${colourOf(game, seat)}`, d: through(own) })] : [];
  };
  const lastX = turns.length === total ? SIDE : points[points.length - 1].x;
  const curves = hasTwoSides(game)
    ? [
        svg("path", { class: `area ${colourOf(game, 1)}`, d: `${through(points)}H${lastX}V0H0z` }),
        svg("path", { class: `area ${colourOf(game, 0)}`, d: `${through(points)}H${lastX}V${SIDE}H0z` }),
      ]
    : game.seats.flatMap((_, seat) => curveOf(seat));

  const level = heightOf(hasTwoSides(game) ? 1 / 2 : 1 / game.seats.length);
  const dots = points.flatMap(({ turn: { verdict }, x, y }) =>
    verdict ? [svg("path", { class: "spot", "data-grade": verdict.mark, d: `M${x} ${y}h0.01` })] : [],
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ...curves,
    svg("path", { class: "level", d: `M0 ${level}H${lastX}` }),
    ...(current < 0 ? [] : [svg("path", { class: "current", d: `M${points[current].x} 0V${SIDE}` })]),
    ...dots,
  );
}
