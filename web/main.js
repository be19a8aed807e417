// Shows the game that the address names, or else the gallery.

import { complain, find } from "./dom.js";
import { showGallery } from "./gallery.js";
import { RemoteTable } from "./server.js";
import { TablePage } from "./table/page.js";

/** Aborted when the person goes elsewhere, which ends all that the page had running. */
let visit = new AbortController();

/** @param {string} [gameTitle] without it, the gallery */
function turnTo(gameTitle) {
  const isGallery = gameTitle === undefined;
  find("#gallery").hidden = !isGallery;
  find("#table").hidden = find("#all-games").hidden = isGallery;
  find("#title").textContent = gameTitle ?? "Choose a game";
  document.title = isGallery ? "Hensoku" : `${gameTitle} · Hensoku`;
  scrollTo(0, 0);
}

async function follow() {
  visit.abort();
  visit = new AbortController();
  const [{ signal }, id] = [visit, location.hash.slice(1)];
  find("#trouble").textContent = "";
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  if (id) {
    const remote = new RemoteTable(id);
    const found = await Promise.all([remote.game(), remote.scene()]).catch(complain);
    if (signal.aborted) return;
    if (found) {
      const [game, scene] = found;
      turnTo(game.title);
      new TablePage(remote, game, { ...scene, refusal: history.state?.warnings?.join("; ") }, signal);
      return history.replaceState(null, "");
    }
  }
  turnTo();
  await showGallery().catch(complain);
}

for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
addEventListener("hashchange", follow);
addEventListener("pageshow", follow);
addEventListener("pagehide", () => visit.abort());
