// The page round the board: the gallery, the engine, the move list, texts, secrets and the keyboard.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Site } from "./harness.js";

const MARKUP = "<img src=x><b>bold</b>";
const OWN_GAME = `inherits = "chess"
title = "${MARKUP}"
summary = "${MARKUP}"
notes = ["${MARKUP}"]
[pieces]
Q = { name = "queenlet", moves = "WZ" }`;

const folder = mkdtempSync(join(tmpdir(), "hensoku-"));
writeFileSync(join(folder, "mine.toml"), OWN_GAME);
const site = await Site.start("--variant-file", folder);
after(() => site.stop().finally(() => rmSync(folder, { recursive: true })));

const AGAINST_ENGINE = { skills: [null, 0], seconds: 0.05 };

/** Waits until the page shows so many steps. */
const shows = (tab, steps) => tab.page.waitForSelector(`#table[data-at="${steps}"]`);

test("a combination is opened from the gallery, played against the engine, and kept by a reload", async (t) => {
  const tab = await site.tab(t);
  const { page } = tab;
  await page.goto(site.link());
  await page.waitForSelector("#cards .picture [data-man]");
  assert.equal(await page.locator("#cards li").count(), (await site.ask("games")).length);
  await tab.reads("#cards li >> nth=3", "Shogi");
  await page.click("#families button:text-is('Xiangqi and janggi')");
  await tab.reads("#cards li:not([hidden]) >> nth=0", "Xiangqi");
  await page.click("#families button:text-is('All')");
  await page.fill("#wanted", "circe+gri");
  await page.click("#cards button:has-text('Grid chess')");
  await page.selectOption("#setup select >> nth=0", "0");
  await page.selectOption("#setup select >> nth=1", "");
  await page.fill("#minutes", "5");
  await page.click("#setup-accept");
  await shows(tab, 1);
  await tab.reads("#rules", "divided into blocks");
  await tab.reads("#near-seat", /Black.*[45]:\d\d/);
  await tab.move("g8 f6");
  await shows(tab, 3);
  const men = await tab.men();
  await page.reload();
  await shows(tab, 3);
  assert.deepEqual(await tab.men(), men);
  await tab.change(() => page.click("#take-back"));
  await tab.hasMen("Black N g8");
  await page.click("#change-players");
  await page.selectOption("#setup select >> nth=0", "");
  await page.selectOption("#setup select >> nth=1", "0");
  await page.click("#setup-accept");
  await shows(tab, 2);
});

test("the move list goes back and forth, and the board flips", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { pgn: "1. e4 e5 2. Nf3 Nc6" });
  await tab.page.click("#moves button:text-is('e5')");
  await shows(tab, 2);
  await tab.hasMen("White N g1");
  await tab.page.keyboard.press("ArrowLeft");
  await shows(tab, 1);
  await tab.page.click("#flip");
  assert.ok((await tab.pointAt("e8"))[1] > (await tab.pointAt("e1"))[1]);
});

test("FEN and PGN go in and out, and a bad one is told its fault", async (t) => {
  const tab = await (await site.tab(t)).open("capablanca");
  const { page } = tab;
  await tab.move("i1 h3");
  await page.click("#exchange");
  await page.waitForSelector("#texts[open]");
  assert.match(await page.inputValue("#fen"), /\/7N2\//);
  assert.match(await page.inputValue("#pgn"), /\[Variant "capablanca"\][^]*1\. Nh3 \*/);
  assert.equal((await tab.download("#save-pgn")).name, "capablanca.pgn");
  await page.fill("#pgn", "1. e5");
  await page.click("#use-pgn");
  await tab.reads("#texts .fault", "illegal step 'e5'");
  tab.expectRefusal();
  await page.fill("#fen", "5k4/10/10/10/10/10/10/A4K4 w");
  await page.click("#use-fen");
  await shows(tab, 0);
  assert.deepEqual(await tab.men(), ["Black K f8", "White A a1", "White K f1"]);
  await page.click("#exchange");
  await page.waitForSelector("#texts[open]");
  const buffer = Buffer.from('[White "Réti"]\n1. Nf3 d5 1-0', "latin1");
  await page.setInputFiles("#pgn-file", { name: "old.pgn", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => document.querySelector("#pgn").value.includes("Nf3"));
  await page.click("#use-pgn");
  await tab.reads("#near-seat", "Réti");
  await tab.reads("#situation", "White wins");
});

test("names and comments stay text, and a piece without a picture carries its letter", async (t) => {
  const tab = await (await site.tab(t)).open("mine", { pgn: `[White "${MARKUP}"] 1. e4 {${MARKUP}}` });
  for (const part of ["#title", "#rules", "#near-seat", "#moves"]) await tab.reads(part, MARKUP);
  assert.deepEqual(await tab.page.locator("#board .letter").allTextContents(), ["Q", "Q"]);
  await tab.page.click("#all-games");
  await tab.reads("#cards li:first-child", MARKUP);
  assert.equal(await tab.page.locator("b, img[src=x]").count(), 0);
});

test("analysis shows lines and a bar, and a closed page stops all its searches", async (t) => {
  const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w";
  const tab = await (await site.tab(t)).open("chess", { fen, players: { skills: [null, 20], seconds: 3600 } });
  await tab.page.check("#analysing");
  await tab.reads("#lines li:first-child", /mate 1\s*Ra8#/);
  assert.equal(await tab.page.getAttribute("#score-bar", "aria-valuenow"), "100");
  await tab.open("chess", { players: { skills: [20, null], seconds: 3600 } });
  await tab.page.check("#analysing");
  await site.searchesComeTo(2, t);
  await tab.page.close();
  await site.searchesComeTo(0, t);
});

test("a flag falls without a click", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { clock: { seconds: 0.3, increment: 0 } });
  await tab.move("e2 e4");
  await tab.reads("#situation", "Black ran out of time (1-0)");
});

test("two games of Kriegspiel that look alike make the same page, until they end", async (t) => {
  const pages = [];
  for (const [reply, man] of [
    ["a6", "Black P a6"],
    ["Nf6", "Black N f6"],
  ]) {
    const tab = await (
      await site.tab(t, site.context)
    ).open("kriegspiel", { pgn: `1. e4 ${reply}`, players: AGAINST_ENGINE });
    await tab.click("e4", "d5");
    await tab.reads("#refusal", "The umpire says that e4d5 is illegal");
    await tab.click("e4");
    assert.deepEqual(await tab.values("data-target"), ["e5", "f5"]);
    await tab.page.check("#analysing");
    await tab.page.waitForSelector("#lines li");
    pages.push(await tab.page.content());
    assert.equal((await tab.men()).length, 16);
    tab.page.once("dialog", (dialog) => dialog.accept());
    await tab.change(() => tab.page.click("#resign"));
    await tab.hasMen(man);
  }
  assert.equal(pages[0], pages[1]);
});

test("two people hand the screen over, and arrange their men in secret", async (t) => {
  const tab = await (await site.tab(t)).open("deployment");
  const kings = [];
  for (const [army, corner] of [
    ["White", "a1"],
    ["Black", "h8"],
  ]) {
    await tab.reads("#curtain", `Hand the screen to ${army}`);
    assert.equal(await tab.page.isVisible("#board"), false);
    await tab.page.click("#curtain button");
    const men = await tab.men();
    assert.ok(men.every((man) => man.startsWith(army)));
    const king = men.find((man) => man.includes(" K ")).split(" ")[2];
    await tab.click(king);
    const targets = await tab.values("data-target");
    const target = targets.includes(corner) ? corner : targets[0];
    await tab.move(target);
    kings.push(`${army} K ${target}`);
    await tab.move("", "done");
  }
  await tab.hasMen(...kings);
});

test("the keyboard alone moves, promotes, drops and types", async (t) => {
  const tab = await (await site.tab(t)).open("crazyhouse", { fen: "8/1P5k/8/8/8/8/8/K7[n] w" });
  const press = async (...keys) => {
    for (const key of keys) await tab.page.keyboard.press(key);
  };
  await tab.page.focus("#board");
  await press("ArrowRight", ...Array(6).fill("ArrowUp"), "Enter");
  await tab.reads("#cursor-words", "b7, White pawn, picked");
  await press("ArrowUp", "Enter", "Escape", "ArrowDown", "Enter", "ArrowUp", "Enter");
  await tab.change(() => press("Enter"));
  await tab.hasMen("White Q b8");
  await tab.change(() => press("Shift+Tab", "Enter", "ArrowDown", "Enter"));
  await tab.hasMen("Black N b7");
  await tab.page.focus("#typed-move");
  await tab.change(() => press(..."Kb1", "Enter"));
  await tab.hasMen("White K b1");
});
