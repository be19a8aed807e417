// A plate for each seat: who has it, its hand and its clock.

import { describe, drawMan, icon, swatch } from "../board/pieces.js";
import { find, html } from "../dom.js";

/** In seconds. Below this a clock shows tenths. */
const HURRY = 10;

/** @param {number} seconds */
function clockText(seconds) {
  if (seconds < HURRY) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @type {(game: Game, scene: Scene, seat: number, front: number) => HTMLElement} */
function handOf(game, scene, seat, front) {
  const held = scene.position.hands.filter(({ army }) => army === game.seats[seat].name);
  const pile = (/** @type {Man} */ man) => {
    const [spot, count] = [`${man.army}@${man.piece}`, held.filter(({ piece }) => piece === man.piece).length];
    const attributes = { "data-spot": spot, "aria-label": `${describe(game, man)} in hand, ${count}` };
    return html(
      "button",
      attributes,
      icon(drawMan(game, man, front)),
      html("small", {}, count > 1 ? String(count) : ""),
    );
  };
  return html(
    "span",
    { class: "hand" },
    ...held.filter((man, index) => man.piece !== held[index - 1]?.piece).map(pile),
  );
}

/** @type {(game: Game, scene: Scene, front: number) => void} */
export function showSeats(game, scene, front) {
  const plate = (/** @type {number} */ seat) => {
    const skill = scene.players.skills[seat];
    const isActing = seat === scene.seat && !(scene.result && scene.at === scene.played);
    const player = skill === null ? scene.names[seat] : `Engine, level ${skill}`;
    const about = [...scene.position.remarks[seat], player].filter(Boolean).join(" · ");
    return html(
      "div",
      {
        class: `seat${isActing ? " acting" : ""}${isActing && scene.engineDue && scene.at === scene.played ? " thinking" : ""}`,
      },
      swatch(game, seat),
      html("span", { class: "who" }, html("strong", {}, game.seats[seat].name), html("span", { title: about }, about)),
      ...(game.hands ? [handOf(game, scene, seat, front)] : []),
      ...(scene.clocks ? [html("span", { class: "clock", role: "timer", "data-seat": seat })] : []),
    );
  };
  const [near, ...far] = game.seats.map((_, index) => plate((front + index) % game.seats.length));
  find("#near-seat").replaceChildren(near);
  find("#far-seats").replaceChildren(...far);
}

/**
 * Returns whether the clock that runs has reached zero.
 * @param {NonNullable<Scene["clocks"]>} clocks
 * @param {number} elapsed seconds since the server read them
 */
export function showClocks({ seconds, running }, elapsed) {
  const left = seconds.map((time, seat) => Math.max(0, time - (seat === running ? elapsed : 0)));
  left.forEach((time, seat) => {
    const clock = find(`.clock[data-seat="${seat}"]`);
    clock.textContent = clockText(time);
    clock.classList.toggle("hurried", time < HURRY);
  });
  return running !== null && left[running] === 0;
}
