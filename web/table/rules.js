// The rules, at hand during play.

import { find, html } from "../dom.js";
import { drawRulebook } from "../rules/rulebook.js";

/** @param {Game} game */
export function showRules(game) {
  find("#rules").replaceChildren(
    html("h2", {}, "Rules"),
    html("p", { class: "summary" }, game.summary),
    drawRulebook(game),
  );
}
