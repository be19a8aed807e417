// The rules, in the engine's own words.

import { drawMan, icon } from "../board/pieces.js";
import { find, html } from "../dom.js";

/** @param {Game} game */
export function showRules(game) {
  /** A line about a piece begins with its symbol and its name. @param {string} text */
  const basic = (text) => {
    const piece = game.pieces.find(({ symbol, name }) => text.startsWith(`${symbol} (${name}`));
    const picture = piece ? [icon(drawMan(game, { army: game.seats[0].name, piece: piece.symbol }, 0))] : [];
    return html("li", {}, ...picture, html("span", {}, text));
  };
  find("#rules").replaceChildren(
    html("h2", {}, "Rules"),
    html("p", { class: "summary" }, game.summary),
    ...game.specialRules.map((text) => html("p", {}, text)),
    html("ul", {}, ...game.basicRules.map(basic)),
  );
}
