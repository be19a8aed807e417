// The game editor's addresses: `#invent` for the last draft, `#invent/` for the template, and `#invent/NAME` for a game.

import { allDrafts } from "./drafts.js";

export const GAME_EDITOR = "invent";

/** @param {string} origin */
export const addressOf = (origin) => `#${GAME_EDITOR}/${encodeURIComponent(origin)}`;

/** The game that the present address begins from. */
export function originInAddress() {
  const [, name] = location.hash.split("/");
  return name === undefined ? (allDrafts()[0]?.origin ?? "") : decodeURIComponent(name);
}

/**
 * Goes to the draft of a game, or else to its file. Where both have gone, the game itself still has the text.
 * @param {Game} game
 */
export function editGame({ name, files }) {
  const draft = allDrafts().find((draft) => draft.name === name);
  const lastResort = files.find((file) => file.name === name)?.text;
  history.pushState({ lastResort }, "", addressOf(draft?.origin ?? name));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
