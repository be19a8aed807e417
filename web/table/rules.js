// The rules, in the engine's own words.

import { drawMan, icon } from "../board/pieces.js";
import { find, html } from "../dom.js";

/** @param {Game} game */
export function showRules(game) {
  /** A line about a piece begins with its letter and its name. @param {string} text */
  const basic = (text) => {
    const piece = game.pieces.find(({ letter, name }) => text.startsWith(`${letter} (${name}`));
    const picture = piece ? [icon(drawMan(game, { army: game.seats[0].name, piece: piece.letter }, 0))] : [];
    return html("li", {}, ...picture, html("span", {}, text));
  };
  find("#rules").replaceChildren(
    html("h2", {}, "Rules"),
    html("p", { class: "summary" }, game.summary),
    ...game.specialRules.map((text) => html("p", {}, text)),
    html("ul", {}, ...game.basicRules.map(basic)),
  );
}
