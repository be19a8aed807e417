// The tools for study: the position editor, the solver, arrows and the review.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX } from "./browsers.js";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

const cell = (name, board = 1) => `#position-board [data-spot="${name}"][data-board="${board}"]`;
const tool = (label) => `#palette [title="${label}"]`;

async function openEditor(tab, fields) {
  await tab.page.goto(site.link(`position/${new URLSearchParams(fields)}`));
  await tab.page.waitForSelector("#palette");
  return tab;
}

const hasFen = (page, part) =>
  page.waitForFunction((part) => document.querySelector("#position-fen")?.value.includes(part), part);

async function clickAll(page, ...selectors) {
  for (const selector of selectors) await page.click(selector);
}

test("a position is set up from a game by clicks and drags, outlasts a reload, and is analysed", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { pgn: "1. e4" });
  const { page } = tab;
  await page.click("#edit-position");
  await hasFen(page, "4P3/8/PPPP1PPP/RNBQKBNR b KQkq");
  await page.uncheck("#position-rights [value='h1,e1']");
  await hasFen(page, "b Qkq");

  await clickAll(page, "#position-clear", tool("White king"), cell("g6"));
  await tab.reads("#position-verdict", "Black has no king");
  assert.ok(await page.isDisabled("#position-play"));
  await page.dragAndDrop(tool("Black king"), cell("h8"));
  await clickAll(page, tool("White rook"), cell("b1"), cell("c1"), cell("c1"));
  await page.dragAndDrop(cell("b1"), cell("a1"));
  await page.check("[name=seat][value='0']");
  await hasFen(page, "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
  await page.dragAndDrop(cell("a1"), "#position-verdict");
  await tab.reads("#position-verdict", "The game is over");
  await page.click("#position-undo");
  await hasFen(page, "R7 w");

  await page.reload();
  await page.click("#position-analyse");
  await tab.reads("#lines li:first-child", /mate 1\s*Ra8#/);
  assert.ok((await tab.values("data-advice")).includes("a1 a8"));
  await tab.change(() => page.click("#lines button"));
  await tab.hasMen("White R a8");
});

test("the editor has hands, promoted forms, facings, a second board and walls", async (t) => {
  const { page } = await openEditor(await site.tab(t), { game: "shogi", fen: "4k4/9/9/9/9/9/9/9/4K4[] w" });
  const visit = async (game) => {
    await page.evaluate((game) => (location.hash = `position/game=${game}`), game);
    await page.waitForURL(new RegExp(`game=${game}&fen`));
  };
  await page.click("#palette .things:first-child button:last-child");
  await page.click(cell("a5"));
  await page.fill("[data-hand]:first-child .counter:first-child input", "2");
  await page.waitForFunction(() => /\/\+[A-Z]8\/.*\[PP\]/.test(document.querySelector("#position-fen").value));

  await visit("ploy");
  await clickAll(page, tool("Turn a man clockwise"), cell("e3"));
  await hasFen(page, "SS(1)S");
  await visit("alice");
  await clickAll(page, cell("e2"), cell("e4", 2));
  await hasFen(page, "4|P3");
  await visit("duck");
  await clickAll(page, tool("Duck"), cell("d5"));
  await hasFen(page, "3*4");
});

test("the editor opens from the set-up dialog, works by keyboard, and starts a game", async (t) => {
  const tab = await (await site.tab(t)).open("glinski");
  const { page } = tab;
  await clickAll(page, "#new-game", "#setup-position");
  await page.fill("#position-fen", "k/3/5/7/9/11/11/11/11/11/10K b");
  await tab.reads("#position-verdict", "Black to move");
  await page.focus("#position-board");
  for (const key of ["q", "Delete", "ArrowUp", "Q"]) await page.keyboard.press(key);
  await hasFen(page, "/5Q5/10K b");
  await clickAll(page, "#position-play", "#setup-accept");
  await page.waitForSelector("#table:not([hidden]) [data-man='White Q f2']");
  assert.equal((await tab.men()).length, 3);
});

test("on a phone the editor fits the screen, and takes taps", { skip: IS_FIREFOX }, async (t) => {
  const { page } = await openEditor(await site.phone(t, { width: 375, height: 667 }), { game: "chess" });
  for (const selector of [cell("e2"), cell("e4"), tool("Remove men"), cell("d8")]) await page.tap(selector);
  await hasFen(page, "rnb1kbnr/pppppppp/8/8/4P3");
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(size, [375, 667]);
});

test("the solver writes the solution, shows its moves, can be stopped, and says what it cannot take", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { fen: "7k/8/5K2/8/8/8/8/Q7 w" });
  const { page } = tab;
  const solve = async (stipulation) => {
    await page.fill("#stipulation", stipulation);
    await page.press("#stipulation", "Enter");
  };
  await page.click("#solve-position");
  await solve("#2");
  await tab.reads("#solution p", "1.Qa7! threat: 2.Qg7#");
  await page.click("#solution button:text-is('Qa7')");
  await page.waitForSelector("#position-board [data-man='White Q a7']");
  await page.keyboard.press("ArrowRight");
  await page.waitForSelector("#position-board [data-man='White Q g7']");
  await page.click("#solution-start");
  await page.waitForSelector("#position-board [data-man='White Q a1']");

  await page.fill("#position-fen", "k7/2P5/1K6/8/8/8/8/7G w");
  await page.waitForSelector(tool("White grasshopper"));
  await solve("#1");
  await tab.reads("#solution", "1.c8=Q#!");

  await page.click("#position-analyse");
  await tab.reads("#lines li:first-child", "c8=Q#");
  await tab.hasMen("White G h1");

  await clickAll(page, "#edit-position", "#position-start");
  await hasFen(page, "RNBQKBNR");
  await solve("s#20");
  while ((await site.ask("load")).searches === 0) t.signal.throwIfAborted();
  await page.click("#solve:text-is('Stop')");
  while ((await site.ask("load")).searches > 0) t.signal.throwIfAborted();

  await page.evaluate(() => (location.hash = "position/game=dice"));
  await page.waitForURL(/game=dice&fen/);
  await solve("#2");
  await tab.reads("#solver .fault", "has dice");
});

test("the editor gets only the view of a game with hidden men", async (t) => {
  const players = { skills: [null, 5], seconds: 1 };
  const { page } = await (await site.tab(t)).open("kriegspiel", { pgn: "1. e4 a6", players });
  assert.ok(await page.isHidden("#review"));
  await page.click("#edit-position");
  await hasFen(page, "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR w");
});

test("arrows show a drop and each step of a series, and the right button draws a person's own", async (t) => {
  const tab = await (await site.tab(t)).open("crazyhouse", { fen: "6rk/6pp/8/8/8/8/8/K7[N] w" });
  const { page } = tab;
  await page.check("#analysing");
  await page.waitForSelector("#board .advice[data-advice='f7'] .new-man");
  await tab.open("doublemove");
  await page.check("#analysing");
  await tab.reads("#board .advice .order", "2");
  await page.uncheck("#analysing");

  const draw = async (from, to) => {
    await page.mouse.move(...(await tab.pointAt(from)));
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...(await tab.pointAt(to)));
    await page.mouse.up({ button: "right" });
  };
  await draw("g1", "f3");
  await draw("d4", "d4");
  assert.deepEqual(await tab.values("data-doodle"), ["d4", "g1 f3"]);
  await draw("d4", "d4");
  assert.deepEqual(await tab.values("data-doodle"), ["g1 f3"]);
  await tab.click("a5");
  assert.deepEqual(await tab.values("data-doodle"), []);
});

test("a review marks a blunder, outlasts a reload, and leads to the better turn", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { pgn: "1. f3 e5 2. g4 Qh4#" });
  const { page } = tab;
  await page.click("#review-start");
  await page.waitForSelector("#review-start", { state: "hidden" });
  await page.reload();
  await tab.reads("#moves [data-grade='blunder']", "g4");
  await tab.reads("#review-counts tr:nth-child(2) [data-grade='blunder']", "1");

  await page.click("#review-graph", { position: { x: 5, y: 20 } });
  await page.waitForSelector("#table[data-at='1']");
  await page.click("#review-counts tr:nth-child(2) [data-grade='blunder']");
  await tab.reads("#review-caption", "2. g4 (mate -1) Blunder");
  assert.equal(await page.getAttribute("#score-bar", "aria-valuenow"), "0");
  assert.equal((await tab.values("data-advice")).length, 1);
  await tab.change(() => page.click("#review-caption .better"));
  await page.waitForSelector("#moves .variation [aria-current]");
});
