// Shows the game or the list that the address names, or else the gallery.

import { complain, find } from "./dom.js";
import { GAME_EDITOR } from "./game-editor/address.js";
import { showGallery } from "./gallery.js";
import { followedLink, openLink } from "./link.js";
import { fillList } from "./lists.js";
import { useFiles } from "./own-files.js";
import { POSITION_PLACE, readAddress } from "./position/address.js";
import { PositionPage } from "./position/page.js";
import { RemoteTable, openDiagram, takeKey } from "./server.js";
import { TablePage } from "./table/page.js";

const VIEWS = ["#gallery", "#game-editor", "#list", "#position", "#table"];

/** Aborted when the person goes elsewhere, which ends all that the page had running. */
let visit = new AbortController();

/**
 * @param {string} view
 * @param {string} title
 */
function turnTo(view, title) {
  for (const other of VIEWS) find(other).hidden = other !== view;
  find("#all-games").hidden = view === "#gallery";
  find("#title").textContent = title;
  document.title = view === "#gallery" ? "Hensoku" : `${title} · Hensoku`;
  scrollTo(0, 0);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function showTable(id, signal) {
  const remote = new RemoteTable(id);
  const [game, scene] = await Promise.all([remote.game(), remote.scene()]);
  signal.throwIfAborted();
  useFiles(game.files);
  turnTo("#table", game.title);
  new TablePage(remote, game, { ...scene, refusal: history.state?.warnings?.join("; ") }, signal);
  history.replaceState(null, "");
}

/**
 * @param {string | undefined} id
 * @param {AbortSignal} signal
 */
async function showList(id, signal) {
  await fillList(id);
  signal.throwIfAborted();
  turnTo("#list", id ? "Games of a PGN" : "My games");
}

/** @param {AbortSignal} signal */
async function showPosition(signal) {
  const address = readAddress(location.hash);
  const opened = await openDiagram(address.diagram);
  signal.throwIfAborted();
  turnTo("#position", `${opened.game.title}: a position`);
  new PositionPage(opened, address, signal);
}

/**
 * Most visits never need the editor's modules.
 * @param {AbortSignal} signal
 */
async function showGameEditor(signal) {
  const { GameEditor, fetchOpening } = await import("./game-editor/page.js");
  const opening = await fetchOpening();
  signal.throwIfAborted();
  turnTo("#game-editor", "Invent a game");
  new GameEditor(opening, signal);
}

async function follow() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [place, listId] = location.hash.slice(1).split("/");
  find("#trouble").textContent = "";
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  if (place !== POSITION_PLACE) useFiles([]);
  try {
    const link = followedLink();
    if (link) return await openLink(link);
    if (place === POSITION_PLACE) return await showPosition(signal);
    if (place === GAME_EDITOR) return await showGameEditor(signal);
    if (place) return await (place === "list" ? showList(listId, signal) : showTable(place, signal));
  } catch (error) {
    if (signal.aborted) return;
    complain(error);
  }
  useFiles([]);
  turnTo("#gallery", "Choose a game");
  await showGallery().catch(complain);
}

takeKey();
for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
addEventListener("hashchange", follow);
addEventListener("pageshow", follow);
addEventListener("pagehide", () => visit.abort());
