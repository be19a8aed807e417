// What is going on, in words, with the dice and the answers that need no cell.

import { describe, drawMan, icon } from "../board/pieces.js";
import { button, capitalised, find, html } from "../dom.js";
import { dieOf, showStory } from "./story.js";

/** A longer turn is only counted in words. */
const MOST_BEADS = 12;

/** @type {(drawing: SVGElement, label: string) => HTMLElement} */
const prop = (drawing, label) =>
  html("span", { class: "prop", role: "img", "aria-label": label, title: label }, icon(drawing));

/** @type {(game: Game, scene: Scene) => HTMLElement[]} */
function props(game, { position: { dice, victim }, seat, turn }) {
  const beads = Array.from({ length: turn.length }, (_, index) =>
    html("i", { class: index < turn.made ? "spent" : undefined }),
  );
  return [
    ...dice.map((die) => dieOf(game, die, seat)),
    ...(victim ? [prop(drawMan(game, victim, 0), describe(game, victim))] : []),
    ...(turn.length > 1 && turn.length <= MOST_BEADS && !turn.placing && dice.length < turn.length
      ? [html("span", { class: "beads" }, ...beads)]
      : []),
  ];
}

/** @type {(scene: Scene) => string[]} */
function tidings({ news, failedTries }) {
  return [news ?? "", failedTries.length > 0 ? `Illegal tries: ${failedTries.join(", ")}` : ""].filter(Boolean);
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {(action: Action) => void} act
 */
export function showStatus(game, scene, act) {
  const hasOtherSteps = !scene.turn.placing && scene.gestures.some(({ clicks }) => clicks.length > 0);
  const answers = scene.gestures
    .filter(({ clicks }) => clicks.length === 0)
    .map(({ step, label }) =>
      button(
        { class: hasOtherSteps ? undefined : "primary", "data-step": step },
        () => act({ play: step }),
        capitalised(label),
      ),
    );
  const hadFocus = find("#answers").contains(document.activeElement);
  find("#situation").textContent = scene.situation;
  find("#status").classList.toggle("over", scene.result !== null && scene.at === scene.played);
  find("#props").replaceChildren(...(scene.result && scene.at === scene.played ? [] : props(game, scene)));
  showStory(game, scene);
  find("#tidings").replaceChildren(...tidings(scene).map((text) => html("p", {}, text)));
  find("#answers").replaceChildren(...answers);
  find("#refusal").textContent = capitalised(scene.refusal ?? "");
  if (hadFocus) find("#board").focus({ preventScroll: true });
}
