// The ways from a game to the position editor, its solver and the game editor.

import { find } from "../dom.js";
import { editGame } from "../game-editor/address.js";
import { addressOf } from "../position/address.js";

/**
 * The FEN is the scene's, so while men are hidden it is that of the person's view.
 * @param {import("./page.js").TablePage} page
 */
export function bindEditorLinks(page) {
  const open = (/** @type {string | undefined} */ stipulation) => {
    const diagram = { game: page.game.name, pieces: [], fen: page.scene.position.fen };
    location.hash = addressOf(diagram, { stipulation, front: page.board.front });
  };
  find("#edit-position").onclick = () => open(undefined);
  find("#solve-position").onclick = () => open("");
  find("#edit-game").onclick = () => editGame(page.game);
}
