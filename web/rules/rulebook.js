// A game's rules as one element, which fits any width: what differs from chess, the men, and then the details.

import { drawMan, icon } from "../board/pieces.js";
import { capitalised, html } from "../dom.js";
import { drawDiagram, drawStart } from "./diagram.js";
import { drawLegend } from "./marks.js";

/** @type {(points: string[]) => HTMLElement} */
const bullets = (points) => html("ul", { class: "points" }, ...points.map((text) => html("li", {}, text)));

/**
 * Nothing, if it has no points.
 * @param {string} title
 * @param {string[]} points
 * @param {Node[]} preamble
 */
function section(title, points, ...preamble) {
  return points.length === 0 ? [] : [html("h3", {}, title), ...preamble, bullets(points)];
}

/**
 * @param {Game} game
 * @param {PieceRules} rules
 */
function drawPiece(game, rules) {
  const name = game.pieces.find(({ symbol }) => symbol === rules.piece)?.name ?? rules.piece;
  const figure = icon(drawMan(game, { army: game.seats[rules.seat].name, piece: rules.piece }, rules.seat));
  return html(
    "li",
    { "data-piece": rules.piece },
    html("div", { class: "words" }, html("h4", {}, figure, capitalised(name)), html("p", {}, rules.text)),
    html("div", { class: "diagrams" }, ...rules.diagrams.map((diagram) => drawDiagram(game, rules, diagram))),
  );
}

/**
 * @param {Game} game
 * @param {PieceRules[]} pieces
 */
function drawMen(game, pieces) {
  const list = (/** @type {PieceRules[]} */ some) =>
    html("ul", { class: "men" }, ...some.map((rules) => drawPiece(game, rules)));
  const unfamiliar = pieces.filter(({ orthodox }) => !orthodox);
  const orthodox = pieces.filter(({ orthodox }) => orthodox);

  /** @type {HTMLElement[]} */
  const parts = [html("h3", {}, unfamiliar.length > 0 ? "The men" : "The men move as in chess")];
  parts.push(drawLegend(pieces.flatMap(({ diagrams }) => diagrams)));
  if (unfamiliar.length > 0) parts.push(list(unfamiliar));
  if (unfamiliar.length > 0 && orthodox.length > 0) parts.push(html("h3", {}, "These move as in chess"));
  if (orthodox.length > 0) parts.push(list(orthodox));
  return parts;
}

/**
 * `showsStart` adds a picture of the start, for where there is no board beside the rules.
 * @param {Game} game
 * @param {{showsStart?: boolean}} [options]
 */
export function drawRulebook(game, { showsStart = false } = {}) {
  if (!game.rules) return html("div", { class: "rulebook" });
  const { start, differences, pieces, details, houseRules } = game.rules;
  const houseNote = html("p", { class: "aside" }, "No published source settles these, so other programs may differ.");
  return html(
    "div",
    { class: "rulebook" },
    html(
      "div",
      { class: "opening" },
      html("div", { class: "words" }, ...section("What differs from chess", differences)),
      ...(showsStart && start ? [drawStart(game, start)] : []),
    ),
    ...drawMen(game, pieces),
    ...section("Details", details),
    ...section("House rules", houseRules, houseNote),
  );
}
