// Which figure stands for a piece. A figure that players know is never given unmarked to a piece that moves otherwise.

import { ART, FIGURES } from "./art.js";

const CHESS_NAMES = ["pawn", "knight", "bishop", "rook", "queen"];

/** The figures of chess that also stand for near kin. @type {Record<string, string>} */
const KIN = { soldier: "pawn", shogiKnight: "knight" };

/**
 * An odd figure moves otherwise than it looks.
 * @param {Piece} piece
 * @returns {{parts: import("./art.js").Part[], isOdd: boolean} | undefined}
 */
export function figureOf({ name, likeness, leaps, royal, pawn }) {
  const word = name.toLowerCase();
  const own = ART.get(word);
  if (own) return { parts: own, isOdd: false };

  // On hexagons, triangles and levels, each game says for itself how the men of chess move.
  const figure = (/** @type {string} */ key, usual = key) => ({
    parts: FIGURES[key],
    isOdd: leaps !== null && likeness !== usual,
  });
  if (royal || word === "king") return figure("king", "man");
  if (CHESS_NAMES.includes(word) && (leaps === null || likeness === null)) return figure(word);
  if (likeness) return { parts: FIGURES[KIN[likeness] ?? likeness], isOdd: likeness === "shogiKnight" };
  return pawn ? figure("pawn") : undefined;
}
