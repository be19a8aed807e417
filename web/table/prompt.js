// What the person is asked to do, and what the unusual marks on the board mean.

import { button, find, html } from "../dom.js";

const prompt = find("#prompt");

/** @param {(Node | string)[]} parts */
const line = (...parts) => html("span", {}, ...parts);

/**
 * @param {Scene} scene
 * @param {Gesture[]} open those that the next pick can complete
 */
export function showPrompt(scene, open) {
  const sentences = new Set([scene.prompt, ...open.map(hintFor)]);
  prompt.replaceChildren(...[...sentences].flatMap((sentence) => (sentence ? [line(sentence)] : [])));
}

/** @param {Gesture} gesture */
function hintFor({ handle, cost }) {
  if (handle) return `Pick it again, by the round handle, to ${handle} it.`;
  if (!cost) return undefined;
  return cost.men.length > 0 ? "A red cross costs you a man of your own." : `An orange diamond ${cost.text}.`;
}

/**
 * Says what the person's last step has given up, until they pick something else.
 * @param {Cost} cost
 * @param {() => void} takeBack
 */
export function offerTakeBack(cost, takeBack) {
  prompt.append(line(`Your move ${cost.text}. `, button({}, takeBack, "Take it back")));
}
