// A click that cannot be played says why, and a step that gives something up looks different.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

const AGAINST_ENGINE = { skills: [null, 0], seconds: 0.01 };
const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const choices = (tab) => tab.page.locator("#choices button").allTextContents();

/** A game, a FEN or none, the spots, and a part of the reason. */
const REASONS = [
  ["chess", "4k3/8/8/8/1b6/8/3N4/4K3 w", "d2", "pinned to your king by the bishop on b4"],
  ["chess", null, "g8", "is Black's, and it is White's turn"],
  ["threedice", `${START} roll=252`, "e2 e4", "calls for a knight"],
  ["shogi", "4k4/9/9/9/9/9/9/4P4/4K4[P] w", "White@P e5", "no two of your pawns may share a file"],
  ["seirawan", null, "White@H", "a piece leaves by its first move"],
  ["flipello", null, "a1", "row of enemy men"],
];

test("a click that cannot be played says why", async (t) => {
  const tab = await site.tab(t);
  for (const [game, fen, spots, reason] of REASONS) {
    await tab.open(game, { fen });
    await tab.click(...spots.split(" "));
    await tab.reads("#refusal", reason);
  }
});

test("the keyboard gets the same reasons, and the next pick clears them", async (t) => {
  const tab = await (await site.tab(t)).open("chess");
  await tab.page.focus("#board");
  for (const key of ["ArrowRight", "Enter"]) await tab.page.keyboard.press(key);
  await tab.reads("#refusal", "The bishop on c1 cannot move: it is blocked");
  for (const key of ["ArrowLeft", "Enter"]) await tab.page.keyboard.press(key);
  assert.deepEqual(await tab.values("data-target"), ["a3", "c3"]);
  assert.equal(await tab.page.textContent("#refusal"), "");
});

test("the menu of promotions starts on the strongest", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { fen: "4k3/P7/8/8/8/8/8/4K3 w" });
  await tab.click("a7", "a8");
  assert.deepEqual(await choices(tab), ["Queen", "Rook", "Bishop", "Knight"]);
  await tab.page.keyboard.press("ArrowRight");
  await tab.change(() => tab.page.keyboard.press("Enter"));
  await tab.hasMen("White R a8");
});

test("the escape looks different, and can be taken back", async (t) => {
  const tab = await (await site.tab(t)).open("jetan");
  const before = await tab.men();
  const escape = (await tab.scene()).gestures.find(({ cost }) => cost);
  await tab.click(escape.clicks[0]);
  await tab.reads("#prompt", "spends the one escape");
  assert.ok((await tab.page.locator("#board .target.vacant").count()) > 0);
  assert.equal(await tab.page.locator(`#board .spends[data-target="${escape.clicks[1]}"]`).count(), 1);
  await tab.move(escape.clicks[1]);
  await tab.change(() => tab.page.click("#prompt button"));
  assert.deepEqual(await tab.men(), before);
  assert.equal(await tab.page.textContent("#prompt"), "");
});

test("a click on my own man asks before taking it, and a drag does not", async (t) => {
  const fen = "4k3/8/8/8/8/3N4/4P3/4K3[] w";
  const tab = await (await site.tab(t)).open("leapfrog", { fen });
  await tab.click("e2");
  assert.equal(await tab.page.locator('#board .own[data-target="d3"]').count(), 1);
  await tab.click("d3");
  await tab.reads("#choices", "takes your own knight on d3");
  await tab.page.keyboard.press("Enter");
  assert.ok((await tab.values("data-target")).includes("f4"));
  await tab.click("d3");
  await tab.move("e2 d3", "e2d3");
  await tab.hasMen("White P d3");

  await tab.open("leapfrog", { fen });
  await tab.change(() => tab.drag("e2", "d3"));
  await tab.reads("#prompt", "Your move takes your own knight on d3");
});

test("a victim is asked for, and a wrong cell for it is told its reason", async (t) => {
  const tab = await (await site.tab(t)).open("replacement", { fen: "4k3/8/8/8/3b4/8/8/3RK3 w" });
  await tab.move("d1 d4");
  await tab.reads("#situation", "put the bishop back");
  await tab.reads("#prompt", "Pick an empty cell of the colour");
  await tab.click("a2");
  await tab.reads("#refusal", "has to stay on the colour");
});

test("a double click on Refuse refuses once, without an error", async (t) => {
  const tab = await (await site.tab(t)).open("refusal");
  await tab.move("e2 e4");
  await tab.change(() => tab.page.dblclick('[data-step="refuse"]'));
  assert.equal(await tab.page.textContent("#refusal"), "");
  await tab.move("d2 d4");
  assert.equal((await tab.scene()).played, 3);
});

test("a man that can turn, and a chakra, show a handle", async (t) => {
  const tab = await site.tab(t);
  for (const [game, cell, deed] of [
    ["ploy", "e1", "turn"],
    ["chakra", "a2", "flip"],
  ]) {
    await tab.open(game);
    await tab.click(cell);
    await tab.reads("#prompt", `to ${deed} it`);
    const { x, y, width, height } = await tab.page.locator("#board .handle").boundingBox();
    await tab.page.mouse.click(x + width / 2, y + height / 2);
    await tab.change(() => tab.page.click("#choices button"));
  }
});

test("a blocked promotion is offered and listed once", async (t) => {
  const fen = "4k3/4P3/8/8/8/8/8/4K3 w";
  const tab = await (await site.tab(t)).open("kriegspiel", { fen, players: AGAINST_ENGINE });
  await tab.click("e7", "e8");
  await tab.page.click("#choices button");
  await tab.reads("#refusal", "illegal");
  await tab.click("e7");
  assert.deepEqual(await tab.values("data-target"), ["d8", "f8"]);
  await tab.click("e8");
  await tab.reads("#refusal", "The umpire has refused that already");
  assert.equal((await tab.scene()).failedTries.length, 1);
});

test("a secret array is told its rule, and comes back after Done", async (t) => {
  const tab = await (await site.tab(t)).open("screen", { players: AGAINST_ENGINE });
  const mine = await tab.men();
  const king = mine.find((man) => man.includes(" K ")).split(" ")[2];
  await tab.click(king, "e5");
  await tab.reads("#refusal", /pieces are set up on .*rank/);
  await tab.move("", "done");
  await tab.page.waitForSelector('[data-man^="Black K"]');
  await tab.page.click("#take-back");
  await tab.page.waitForSelector('[data-step="done"]');
  assert.deepEqual(await tab.men(), mine);
});
