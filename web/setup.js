// The dialog that says who plays, and how fast. Before a new game it also teaches the rules, and adds others to them.

import { swatch } from "./board/pieces.js";
import { complain, find, findAs, html } from "./dom.js";
import { RulePicker } from "./rules/additions.js";
import { drawRulebook } from "./rules/rulebook.js";
import { addressOf } from "./position/address.js";
import { openTable } from "./server.js";

const FULL_SKILL = 20;
const LEVEL_NAMES = new Map([
  [0, " (beginner)"],
  [FULL_SKILL, " (full strength)"],
]);

const dialog = findAs("#setup", HTMLDialogElement);
const toEditor = find("#setup-position");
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

/** The one for the game that was last offered. @type {RulePicker | undefined} */
let picker;

/** @param {Game} game */
function showTitle(game) {
  find("#setup-title").textContent = game.title;
  find("#setup-summary").textContent = game.summary;
}

/** @param {Game} game */
function showGame(game) {
  showTitle(game);
  find("#setup-rules").replaceChildren(drawRulebook(game, { showsStart: true }));
}

/**
 * @param {Game} game
 * @param {Players} players
 * @param {{verb: string, isNew: boolean, hasClocks: () => boolean}} purpose
 * @param {(players: Players) => Promise<void>} accept
 */
function ask(game, players, { verb, isNew, hasClocks }, accept) {
  const [choosers, fault] = [players.skills.map(chooserOf), find("#setup .fault")];
  const row = (/** @type {HTMLSelectElement} */ chooser, /** @type {number} */ seat) =>
    html("label", { class: "field" }, html("span", {}, swatch(game, seat), game.seats[seat].name), chooser);
  dialog.classList.toggle("teaching", isNew);
  find("#setup-seats").replaceChildren(...choosers.map(row));
  find("#setup-clock").hidden = !isNew;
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
  for (const part of dialog.querySelectorAll("#setup-parts, #setup-rules")) part.scrollTop = 0;
}

/**
 * A person has the first side.
 * @param {Game} game
 * @returns {Players}
 */
export function usualPlayers(game) {
  return { skills: game.seats.map(({ side }) => (side === 1 ? null : usualSkill)), seconds: 1 };
}

/**
 * @param {Game} game
 * @param {Players} players
 * @param {string} [fen] from the position editor
 */
export function askForNewGame(game, players = usualPlayers(game), fen = undefined) {
  const hasClocks = () => minutes.value !== "";
  picker?.close();
  const ownPicker = new RulePicker(game, showGame, find("#setup .fault"));
  picker = ownPicker;
  showGame(game);
  toEditor.hidden = fen !== undefined;
  toEditor.onclick = async () => {
    const { name } = await ownPicker.settled();
    location.hash = addressOf({ game: name, pieces: [] });
  };
  ask(game, players, { verb: "Play", isNew: true, hasClocks }, async (players) => {
    const clock = hasClocks()
      ? { seconds: 60 * minutes.valueAsNumber, increment: increment.valueAsNumber || 0 }
      : undefined;
    const { name } = await ownPicker.settled();
    return openTable({ game: name, fen, players, clock });
  });
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {(players: Players) => Promise<void>} accept
 */
export function askForPlayers(game, scene, accept) {
  picker?.close();
  showTitle(game);
  toEditor.hidden = true;
  ask(game, scene.players, { verb: "Go on", isNew: false, hasClocks: () => scene.clocks !== null }, accept);
}
