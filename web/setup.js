// The dialog that says who plays, and how fast.

import { swatch } from "./board/pieces.js";
import { complain, find, findAs, html } from "./dom.js";
import { openTable } from "./server.js";

const FULL_SKILL = 20;
const LEVEL_NAMES = new Map([
  [0, " (beginner)"],
  [FULL_SKILL, " (full strength)"],
]);

const dialog = findAs("#setup", HTMLDialogElement);
const [minutes, increment, seconds] = ["#minutes", "#increment", "#seconds"].map((id) => findAs(id, HTMLInputElement));

/** The level last chosen is offered again. */
let usualSkill = 5;

/** @param {number | null} skill */
function chooserOf(skill) {
  const levels = Array.from({ length: FULL_SKILL + 1 }, (_, level) =>
    html("option", { value: level }, `Engine, level ${level}${LEVEL_NAMES.get(level) ?? ""}`),
  );
  return Object.assign(html("select", {}, html("option", { value: "" }, "Person"), ...levels), {
    value: String(skill ?? ""),
  });
}

/**
 * @param {Game} game
 * @param {Players} players
 * @param {{verb: string, offersClocks: boolean, hasClocks: () => boolean}} purpose
 * @param {(players: Players) => Promise<void>} accept
 */
function ask(game, players, { verb, offersClocks, hasClocks }, accept) {
  const [choosers, fault] = [players.skills.map(chooserOf), find("#setup .fault")];
  const row = (/** @type {HTMLSelectElement} */ chooser, /** @type {number} */ seat) =>
    html("label", { class: "field" }, html("span", {}, swatch(game, seat), game.seats[seat].name), chooser);
  find("#setup-title").textContent = game.title;
  find("#setup-summary").textContent = game.summary;
  find("#setup-seats").replaceChildren(...choosers.map(row));
  find("#setup-clock").hidden = !offersClocks;
  find("#setup-accept").textContent = verb;
  [seconds.value, fault.textContent] = [String(players.seconds), ""];
  minutes.oninput = () => (seconds.disabled = hasClocks());
  seconds.disabled = hasClocks();
  find("#setup form").onsubmit = (event) => {
    event.preventDefault();
    const skills = choosers.map(({ value }) => (value === "" ? null : Number(value)));
    usualSkill = skills.find((skill) => skill !== null) ?? usualSkill;
    accept({ skills, seconds: seconds.valueAsNumber || players.seconds }).then(
      () => dialog.close(),
      (error) => complain(error, fault),
    );
  };
  dialog.showModal();
}

/**
 * By default a person has the first side.
 * @param {Game} game
 * @param {Players} players
 */
export function askForNewGame(
  game,
  players = { skills: game.seats.map(({ side }) => (side === 1 ? null : usualSkill)), seconds: 1 },
) {
  const hasClocks = () => minutes.value !== "";
  ask(game, players, { verb: "Play", offersClocks: true, hasClocks }, (players) => {
    const clock = hasClocks()
      ? { seconds: 60 * minutes.valueAsNumber, increment: increment.valueAsNumber || 0 }
      : undefined;
    return openTable({ game: game.name, players, clock });
  });
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {(players: Players) => Promise<void>} accept
 */
export function askForPlayers(game, scene, accept) {
  ask(game, scene.players, { verb: "Go on", offersClocks: false, hasClocks: () => scene.clocks !== null }, accept);
}
