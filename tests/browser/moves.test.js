// Each kind of step is made by clicking, in each kind of game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX } from "./browsers.js";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

/** For tests of many games, whose faults would be the same in any browser. */
const BULK = { skip: IS_FIREFOX && !process.env.HENSOKU_SWEEP };

test("a man shows its targets, and moves by clicks or by dragging", async (t) => {
  const tab = await (await site.tab(t)).open("chess");
  await tab.click("g1");
  assert.deepEqual(await tab.values("data-target"), ["f3", "h3"]);
  await tab.click("g4");
  await tab.reads("#refusal", "the knight on g1 cannot move to g4");
  await tab.move("f2 f3");
  await tab.change(() => tab.drag("e7", "e5"));
  await tab.move("g1 g2 g4");
  await tab.move("d8 h4");
  await tab.reads("#situation", "Black wins: White was checkmated (0-1)");
  assert.equal(await tab.page.locator("#board .check").count(), 1);
  assert.equal(await tab.page.locator("#board .recent").count(), 2);
});

/** A game, a FEN or none, the moves as spots and a choice, and men that must then stand. */
const CASES = [
  ["chess", "4k3/P7/8/8/8/8/8/4K3 w", [["a7 a8", "a7a8n"]], ["White N a8"]],
  ["chess", "r3k3/8/8/8/8/8/8/4K2R w Kq", [["e1 g1"], ["e8 a8"]], ["White R f1", "Black K c8"]],
  ["chess960", "4k3/8/8/8/8/8/8/5K1R w H", [["f1 g1", "f1h1"]], ["White K g1", "White R f1"]],
  ["glinski", null, [["b1 b3"], ["f7 f6"]], ["White P b3", "Black P f6"]],
  ["wellisch", null, [["d1 e1"]], ["White K e1", "White R d1"]],
  ["trichess", null, [["k2 k4"]], ["White P k4"]],
  ["threelevel", null, [["1g1 2g3"]], ["White N 2g3"]],
  ["fourhanded", null, [["g2 g3"], ["b7 c7"]], ["South P g3", "West P c7"]],
  ["jetan", null, [["b2 c3"]], ["White P c3"]],
  ["circe+grid", "4k3/8/8/8/3n4/8/8/3RK3 w", [["d1 d4"]], ["White R d4", "Black N b8"]],
  ["crazyhouse", "4k3/8/8/8/8/8/8/4K3[NNq] w", [["White@N e4"], ["Black@Q a8"]], ["White N e4", "Black Q a8"]],
  ["leapfrog", null, [["White@K e1"]], ["White K e1"]],
  ["replacement", "4k3/8/8/8/3n4/8/8/3RK3 w", [["d1 d4"], ["h8"]], ["White R d4", "Black N h8"]],
  ["cappedpawn", null, [["g2"], ["g2 g4"]], ["White P g4"]],
  ["refusal", null, [["e2 e4"], ["", "refuse"], ["d2 d4"], ["d7 d5"], ["", "accept"]], ["White P e2", "Black P d5"]],
  ["chakra", null, [["b1 a2", "b1a2h2"]], ["White C h2"]],
  ["superchess", "4k5/10/10/10/10/6r3/10/10/10/4K1A3 w", [["g1 g5"]], ["White A g1"]],
  ["shogi", "4k4/9/9/4P4/9/9/9/9/4K4[p] w", [["e6 e7", "e6e7+"], ["Black@P a5"]], ["White +P e7", "Black P a5"]],
  ["kyotoshogi", "k4/5/5/5/4K[S] w", [["White@S c2", "+S@c2"]], ["White +S c2"]],
  ["janggi", null, [["", "e2e2"], ["b10 c8"]], ["Black N c8"]],
  ["seirawan", null, [["b1 c3", "b1c3h"]], ["White N c3", "White H b1"]],
  ["ataxx", null, [["b7"], ["a1 a2"]], ["White P b7", "Black P a1", "Black P a2"]],
  ["flipello", null, [["d6"]], ["White P d6"]],
];

test("steps of every kind are made on the board", BULK, async (t) => {
  const tab = await site.tab(t);
  for (const [game, fen, moves, men] of CASES) {
    await t.test(`${game}: ${moves.join("; ")}`, async () => {
      await tab.open(game, { fen });
      for (const [spots, choice] of moves) await tab.move(spots, choice);
      await tab.hasMen(...men);
      assert.equal((await tab.scene()).played, moves.length);
    });
  }
});

test("facings and chakras are chosen from pictures", async (t) => {
  const tab = await (await site.tab(t)).open("ploy");
  await tab.move("e3 e4", "e3e4/3");
  await tab.move("e9 e9", "e9e9/1");
  assert.match((await tab.scene()).position.fen, /^1tylc\(1\)lyt1.*4S\(3\)4/);
  await tab.open("chakra");
  await tab.move("a2 b4", "a2b4/1");
  assert.deepEqual(await tab.values("data-token"), ["a7", "b4", "h2", "h7"]);
  assert.equal(await tab.page.locator("#board .studs").count(), 1);
});

test("a duck is placed by one click, and a check without a king marks the checker", async (t) => {
  const tab = await (await site.tab(t)).open("duck");
  await tab.move("e2 e4");
  await tab.reads("#situation", "White to place the duck");
  await tab.move("d5");
  assert.deepEqual(await tab.values("data-wall"), ["d5"]);
  await tab.open("spartan", { fen: "4k3/8/8/8/8/8/8/K3R3 b" });
  assert.equal(await tab.page.locator('[data-man="White R e1"] .checker').count(), 1);
});

test("shogi and xiangqi have their characters, or the Western set", async (t) => {
  const tab = await (await site.tab(t)).open("xiangqi", { fen: "3k5/9/9/9/9/9/9/9/9/4K3R w" });
  assert.deepEqual(await tab.values("data-character"), ["將", "帥", "車"]);
  assert.equal(await tab.page.locator("#board .river").count(), 1);
  await tab.open("minishogi", { fen: "k4/5/2+P2/5/4K[] w" });
  assert.deepEqual(await tab.values("data-character"), ["と", "玉", "王"]);
  await tab.page.click("#switch-set");
  assert.deepEqual(await tab.values("data-character"), []);
  await tab.page.click("#switch-set");
});

test("a man crosses to Alice's other board", async (t) => {
  const tab = await (await site.tab(t)).open("alice");
  await tab.move("e2 e4");
  const [man, cell] = ['[data-man="White P e4"]', '[data-spot="e4"][data-board="2"]'];
  const [inner, outer] = await Promise.all([man, cell].map((selector) => tab.page.locator(selector).boundingBox()));
  assert.ok(
    inner.x > outer.x && inner.x < outer.x + outer.width && inner.y > outer.y && inner.y < outer.y + outer.height,
  );
});

test("dice and the moves left are shown", async (t) => {
  const tab = await (
    await site.tab(t)
  ).open("twodice", { fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 roll=23" });
  const dice = await tab.page.$$eval("#props .prop", (all) => all.map((die) => die.title));
  assert.deepEqual(dice, ["Die: White knight", "Die: 3"]);
  await tab.click("e2");
  assert.deepEqual(await tab.values("data-target"), []);
  await tab.move("g1 f3");
  await tab.reads("#situation", "2 of 3 moves left");
  await tab.move("b1 c3");
  await tab.move("f3 g1");
  await tab.reads("#situation", "Black to move");
  assert.equal(await tab.page.locator("#props .prop").count(), 2);
});

test("games take a step by clicks, and draw the position that follows", BULK, async (t) => {
  const sampleSize = 20;
  const tab = await site.tab(t);
  const games = await site.ask("games");
  const stride = process.env.HENSOKU_SWEEP ? 1 : Math.ceil(games.length / sampleSize);
  for (const { name } of games.filter((_, index) => index % stride === 0)) {
    await tab.open(name);
    if (await tab.page.isVisible("#curtain")) await tab.page.click("#curtain button");
    const { gestures } = await tab.scene();
    const [{ clicks, step }] = gestures;
    const needsChoice =
      clicks[0] === clicks[1] || gestures.filter((other) => `${other.clicks}` === `${clicks}`).length > 1;
    await tab.move(clicks.join(" "), needsChoice && step);
    const men = (await tab.scene()).position.men.map(({ army, piece, cell }) => `${army} ${piece} ${cell}`);
    assert.deepEqual(await tab.men(), men.sort(), name);
  }
});
