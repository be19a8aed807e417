// The buttons that edit the tree of a game.

import { find, findAs } from "../dom.js";
import { MAIN_LINE } from "./moves.js";

const dialog = findAs("#commenting", HTMLDialogElement);
const comment = findAs("#comment-text", HTMLTextAreaElement);

/** @param {import("./page.js").TablePage} page */
export function bindStudy(page) {
  find("#main-line").onclick = () => page.visit(MAIN_LINE);
  find("#promote").onclick = () => page.act("promote");
  find("#delete").onclick = () => page.act("delete");
  find("#undo").onclick = () => page.act("undo");
  find("#comment").onclick = () => {
    // The game may go on while the dialog is open.
    const { at } = page.scene;
    comment.value = page.scene.comment ?? "";
    find("#commenting form").onsubmit = () => page.act({ comment: comment.value }, false, at);
    dialog.showModal();
  };
}

/** @param {Scene} scene */
export function showStudy({ line, at, comment, canUndo }) {
  const isShown = {
    "#main-line": line !== MAIN_LINE,
    "#promote": line !== MAIN_LINE,
    "#comment": comment !== null,
    "#delete": comment !== null && at > 0,
    "#undo": canUndo,
  };
  for (const [selector, isWanted] of Object.entries(isShown)) find(selector).hidden = !isWanted;
}
