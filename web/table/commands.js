// The buttons and keys that act on the whole game.

import { hasCharacters, setOf } from "../board/pieces.js";
import { complain, find, findAs } from "../dom.js";
import { bindCopyLink } from "../link.js";
import { askForNewGame, askForPlayers } from "../setup.js";
import { showTexts } from "../texts.js";
import { MAIN_LINE } from "./moves.js";

const SHORTCUTS = new Map([
  ["Home", "#first"],
  ["ArrowLeft", "#previous"],
  ["ArrowRight", "#next"],
  ["End", "#last"],
  ["f", "#flip"],
  ["v", "#next-variation"],
]);

const typed = findAs("#typed-move", HTMLInputElement);

/** @param {KeyboardEvent} event */
function followShortcut(event) {
  const [command, isTyping] = [
    SHORTCUTS.get(event.key),
    event.target === typed || document.querySelector("dialog[open]"),
  ];
  if (!command || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  find(command).click();
}

/** @param {import("./page.js").TablePage} page */
export function bindCommands(page) {
  const { game, remote } = page;
  const exchange = async () =>
    showTexts({ game, scene: page.scene, pgn: page.scene.viewer === null ? await remote.pgn() : "" });
  const commands = {
    "#first": () => page.goTo(() => 0),
    "#previous": () => page.goTo((at) => at - 1),
    "#next": () => page.goTo((at) => at + 1),
    "#last": () => page.goTo(() => Infinity),
    "#next-variation": () => page.nextVariation(),
    "#take-back": () => page.act("takeBack"),
    "#flip": () => page.flip(),
    "#switch-set": () => page.switchSet(),
    "#resign": () => confirm(`Resign for ${game.seats[page.scene.resigner ?? 0].name}?`) && page.act("resign"),
    "#change-players": () => askForPlayers(game, page.scene, (seat) => page.act({ seat })),
    "#exchange": () => exchange().catch(complain),
    "#new-game": () => askForNewGame(game, page.scene.players),
  };
  Object.entries(commands).forEach(([selector, command]) => (find(selector).onclick = command));
  bindCopyLink(find("#copy-link"), page);
  typed.value = "";
  find("#typed").onsubmit = async (event) => {
    event.preventDefault();
    if (typed.value.trim() === "" || page.isVeiled) return;
    await page.act({ play: typed.value });
    if (page.scene.refusal) typed.select();
    else typed.value = "";
  };
  addEventListener("keydown", followShortcut, { signal: page.signal });
}

/**
 * @param {Game} game
 * @param {Scene} scene
 */
export function enableCommands(game, { line, at, played, result, resigner, players, gestures, turns }) {
  const hasPerson = players.skills.includes(null);
  const usable = {
    "#first": at > 0,
    "#previous": at > 0,
    "#next": at < played,
    "#last": at < played,
    "#next-variation": turns.some(({ variations }) => variations.length > 0),
    "#take-back": played > 0 && at === played && (hasPerson || line !== MAIN_LINE),
    "#resign": resigner !== null && line === MAIN_LINE,
  };
  Object.entries(usable).forEach(([selector, isUsable]) => (findAs(selector, HTMLButtonElement).disabled = !isUsable));
  find("#switch-set").hidden = !hasCharacters(game);
  find("#switch-set").textContent = setOf(game) === "western" ? "Traditional pieces" : "Western pieces";
  typed.disabled = at < played ? gestures.length === 0 : result !== null;
}
