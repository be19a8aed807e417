// The wedges of shogi, and the discs of xiangqi and janggi.

import { svg } from "../dom.js";
import { STROKES } from "./characters.js";
import { drawChart } from "./chart.js";

/**
 * By a piece's name: what it has to move like, and the character of each side. The same name on a piece that moves
 * otherwise gets a chart.
 * @type {Record<string, [string | null, string]>}
 */
const KANJI = {
  king: ["man", "玉王"],
  rook: ["rook", "飛飛"],
  bishop: ["bishop", "角角"],
  gold: ["gold", "金金"],
  silver: ["silver", "銀銀"],
  knight: ["shogiKnight", "桂桂"],
  lance: ["lance", "香香"],
  pawn: ["soldier", "歩歩"],
  dragon: ["dragonKing", "竜竜"],
  horse: ["dragonHorse", "馬馬"],
  "promoted silver": ["gold", "全全"],
  "promoted knight": ["gold", "圭圭"],
  "promoted lance": ["gold", "杏杏"],
  tokin: ["gold", "とと"],
  "crown prince": ["man", "太太"],
  "drunk elephant": [null, "象象"],
};

/** By what a piece moves like, the character of each side. @type {Record<string, Record<string, string>>} */
const HANZI = {
  xiangqi: {
    royal: "帥將",
    ferz: "仕士",
    elephant: "相象",
    knight: "馬馬",
    rook: "車車",
    cannon: "炮砲",
    soldier: "兵卒",
  },
  janggi: {
    royal: "楚漢",
    wazir: "士士",
    elephant: "象象",
    knight: "馬馬",
    rook: "車車",
    cannon: "包包",
    soldier: "卒兵",
  },
};

/** The lesser men are smaller. @type {Record<string, number>} */
const WEDGE_SIZES = { soldier: 0.9, lance: 0.93, shogiKnight: 0.95 };
/** @type {Record<string, number>} */
const OCTAGON_SIZES = { soldier: 0.8, wazir: 0.8, royal: 1.1 };

const WEDGE = "M50 4L80 16L90 94H10L20 16z";
const OCTAGON = "M31 5H69L95 31V69L69 95H31L5 69V31z";

/** @type {(scale: number, angle: number, ...parts: SVGElement[]) => SVGElement} */
const posed = (scale, angle, ...parts) =>
  svg("g", { transform: `translate(50 50) rotate(${angle}) scale(${scale}) translate(-50 -50)` }, ...parts);

/** @type {(character: string, transform: string) => SVGElement} */
const drawCharacter = (character, transform) =>
  svg("path", { class: "character", d: STROKES[character], transform, "data-character": character });

/**
 * @param {Piece} piece
 * @param {number} seat
 * @param {number} heading
 */
export function drawWedge(piece, seat, heading) {
  const [likeness, characters] = KANJI[piece.name.toLowerCase()] ?? [];
  const face =
    characters && likeness === piece.likeness
      ? drawCharacter(characters[seat], "translate(23 28) scale(.54 .57)")
      : svg("g", { transform: "translate(17 23) scale(.66)" }, drawChart(piece, 0, heading));
  const wedge = posed(WEDGE_SIZES[piece.likeness ?? ""] ?? 1, heading, svg("path", { class: "wood", d: WEDGE }), face);
  wedge.classList.add(piece.symbol.startsWith("+") ? "red-ink" : "black-ink");
  return wedge;
}

/**
 * @param {"xiangqi" | "janggi"} tradition
 * @param {Piece} piece
 * @param {number} seat
 * @param {number} heading
 */
export function drawDisc(tradition, piece, seat, heading) {
  const role = piece.royal ? "royal" : (piece.likeness ?? "");
  const character = HANZI[tradition][role]?.[seat];
  const face = character
    ? drawCharacter(character, "translate(24 23) scale(.52)")
    : svg("g", { transform: "translate(22 22) scale(.56)" }, drawChart(piece, heading));
  if (tradition === "janggi")
    return posed(OCTAGON_SIZES[role] ?? 0.95, 0, svg("path", { class: "bone", d: OCTAGON }), face);
  const circle = (/** @type {string} */ style, /** @type {number} */ r) =>
    svg("circle", { class: style, cx: 50, cy: 50, r });
  return posed(1, 0, circle("bone", 46), circle("groove", 40), face);
}
