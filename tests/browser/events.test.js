// The page tells and marks all that has happened since the person's last turn, and why the game has ended.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Site } from "./harness.js";

let site;
before(async () => (site = await Site.start()));
after(() => site.stop());

/** The engine has every seat but the first. */
const against = (engines) => ({ skills: [null, ...Array(engines).fill(0)], seconds: 0.01 });

const titles = (tab, selector) => tab.page.$$eval(selector, (all) => all.map((one) => one.title));

test("captures on the way are marked, told and written, also in looking back", async (t) => {
  const tab = await site.tab(t);
  await tab.open("superchess", { fen: "4k5/10/10/10/10/10/10/5r4/4n5/3C4K1 w - - 0 1" });
  await tab.move("d1 g4", "d1g4");
  const isShown = async () => {
    await tab.reads("#story p:not(.old)", "capturing Black's knight on e2 and rook on f3");
    assert.deepEqual(await tab.values("data-mark"), ["e2 removed", "f3 removed"]);
  };
  await isShown();
  await tab.move("e10 e9");
  assert.deepEqual(await tab.values("data-mark"), []);
  await tab.page.click("#moves button:text-is('Cxg4')");
  await isShown();
});

test("a die that cannot be played is struck out, and lost turns are told", async (t) => {
  const tab = await site.tab(t);
  await tab.open("threedice", { pgn: "1. roll555 roll666 2. roll252 *" });
  await tab.reads("#story", "so Black lost the turn");
  assert.equal(await tab.page.locator("#story .unplayable").count(), 6);
  await tab.reads("#situation", "3 of 3 moves left");
  await tab.move("b1 c3");
  await tab.reads("#situation", "1 of 3 moves left");
  assert.deepEqual(await titles(tab, "#props .prop"), [
    "Die: White knight, played",
    "Die: White queen, cannot be played",
    "Die: White knight",
  ]);
});

test("every seat's move since mine is marked, and a screen reader gets each sentence once", async (t) => {
  const tab = await site.tab(t);
  await tab.open("fourhanded", { players: against(3) });
  await tab.reads("#near-seat", "North's partner");
  await tab.page.evaluate(() => {
    const story = document.querySelector("[aria-live] #story");
    window.heard = [];
    const sentences = () => [...story.querySelectorAll("p > :not([aria-hidden])")];
    const hear = () => window.heard.push(...sentences().filter((one) => !window.heard.includes(one)));
    new MutationObserver(hear).observe(story, { childList: true, subtree: true });
  });
  await tab.move("e2 e3");
  await tab.reads("#story", "East moved");
  assert.equal(await tab.page.locator("#board .recent").count(), 6);
  const [last, status] = await Promise.all(
    ["#story p:last-child", "#status"].map((part) => tab.page.locator(part).boundingBox()),
  );
  assert.ok(last.y + last.height <= status.y + status.height, "the last sentence is out of sight");
  const heard = await tab.page.evaluate(() => window.heard.map((one) => one.textContent.split(" ")[0]));
  assert.deepEqual(heard, ["South", "West", "North", "East"]);
});

test("the umpire's news of my move stays beside that of the reply", async (t) => {
  const tab = await site.tab(t);
  await tab.open("kriegspiel", { fen: "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", players: against(1) });
  await tab.move("e4 d5");
  await tab.reads("#story", /piece taken on d5\.\s*Black moved\. The umpire: nothing to tell/);
  assert.doesNotMatch(await tab.page.textContent("#story"), /queen|king/);
});

test("a refusal is a sentence", async (t) => {
  const tab = await site.tab(t);
  await tab.open("refusal");
  await tab.move("e2 e4");
  await tab.move("", "refuse");
  await tab.reads("#story", "Black refused to let White move the pawn from e2 to e4.");
  assert.doesNotMatch(await tab.page.textContent("#status"), /Barred/);
});

test("a secret set-up is one entry in the move list, and the moves are numbered", async (t) => {
  const tab = await site.tab(t);
  await tab.open("screen", { players: against(1) });
  await tab.move("", "done");
  await tab.reads("#story", "Black set up the men");
  await tab.reads("#situation", "White to move");
  const [{ step }] = (await tab.scene()).gestures;
  await tab.page.fill("#typed-move", step);
  await tab.change(() => tab.page.press("#typed-move", "Enter"));
  const rows = await tab.page.locator("#moves li").allTextContents();
  assert.equal(rows[0], "set-upset-up");
  assert.match(rows[1], /^1\./);
});

test("one of three who resigns has lost", async (t) => {
  const tab = await site.tab(t);
  await tab.open("trichess", { players: against(2) });
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.change(() => tab.page.click("#resign"));
  await tab.reads("#situation", "You lost: White resigned (0-1/2-1/2). Red and Black share the point.");
});
