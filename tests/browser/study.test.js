// Nothing is lost: variations, comments, the games on disk, and lists of games.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

const mainLine = (tab) => tab.page.locator("#moves [data-line='0']").allTextContents();
const press = (tab, selector) => tab.change(() => tab.page.click(selector));

test("an earlier move starts a variation, which is promoted, annotated, deleted and brought back", async (t) => {
  const tab = await (await site.tab(t)).open("chess", { pgn: "1. e4 {[%clk 0:05:00] Best} e5 2. Nf3 Nc6" });
  const { page } = tab;
  await tab.reads("#moves .clk", "0:05:00");
  await page.click("#moves button:text-is('e4')");
  await page.waitForSelector("#table[data-at='1']");
  assert.ok(await page.isDisabled("#take-back"));
  await tab.move("c7 c5");
  await tab.reads("#moves .variation [aria-current]", "c5");
  assert.deepEqual(await mainLine(tab), ["e4", "e5", "Nf3", "Nc6"]);
  await tab.change(() => page.keyboard.press("v"));
  await tab.hasMen("Black P e5");
  await press(tab, "#moves button:text-is('c5')");
  await press(tab, "#promote");
  assert.deepEqual(await mainLine(tab), ["e4", "c5"]);
  await page.click("#comment");
  await page.fill("#comment-text", "Sicilian");
  await press(tab, "#commenting .primary");
  await press(tab, "#delete");
  assert.deepEqual(await mainLine(tab), ["e4", "e5", "Nf3", "Nc6"]);
  await press(tab, "#undo");
  await tab.reads("#moves em", "Sicilian");
});

test("a PGN of several games is a list, which is among my games and comes back unchanged", async (t) => {
  const pgn = '[Event "Club"]\n[White "Ann"]\n\n1.e4   e5 1-0\n\n[Event "Club"]\n[White "Bea"]\n\n1.d4 *\n';
  const tab = await site.tab(t);
  const { page } = tab;
  await page.goto(site.link());
  await page.click("#load-pgn");
  await page.fill("#pgn", pgn);
  await page.click("#use-pgn");
  await page.click("#entries a:has-text('Bea')");
  await tab.reads("#moves", "d4");
  assert.equal(new URL(page.url()).search, "");
  await page.click("#my-games");
  await page.click("#entries a:has-text('2 games')");
  assert.equal((await tab.download("#save-list")).text, pgn);
});
