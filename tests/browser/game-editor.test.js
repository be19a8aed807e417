// The game editor: faults at their lines, the live board, drafts, play, balance and saving.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

const small = (moves) => `name = "small"
title = "<b>Small</b>"
inherits = "chess"
start = "rk2/pp2/4/2PP/2KQ w - - 0 1"
castling = false
board = { files = 4, ranks = 5 }
pieces.P.moves = "fmW fcF"
pieces.Q = { name = "dragonfly", moves = "${moves}" }
`;

const settled = ({ page }) => page.waitForSelector("#game-editor[aria-busy=false]");
const cell = ({ page }, name) => page.click(`#sandbox [data-spot="${name}"]`);
const shows = ({ page }, man) => page.waitForSelector(`#sandbox [data-man="${man}"]`);

async function type(tab, text) {
  await tab.page.fill("#variant-text", text);
  await settled(tab);
}

async function openEditor(t, origin) {
  const tab = await site.tab(t);
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.page.goto(site.link(`invent/${origin}`));
  await settled(tab);
  return tab;
}

test("a built-in game is changed beside its board, and a draft with a fault outlives a reload", async (t) => {
  const tab = await openEditor(t, "capablanca");
  const { page } = tab;
  const text = (await page.inputValue("#variant-text")).replace('"BN"', '"BNC"');
  await type(tab, text);
  await cell(tab, "c1");
  await cell(tab, "d4");
  await shows(tab, "White A d4");
  assert.ok((await page.locator("#variant-rules [data-piece=A] svg").count()) > 1);

  const faulty = text.replace('"BNC"', '"BNY"');
  await type(tab, faulty);
  await page.reload();
  await settled(tab);
  assert.equal(await page.inputValue("#variant-text"), faulty);
  const line = faulty.split("\n").indexOf('moves = "BNY"') + 1;
  await tab.reads("#variant-fault", `Line ${line}: pieces.A.moves`);
  await tab.reads("#variant-lines .faulty", "BNY");
  assert.ok(await page.isDisabled("#play-variant"));

  await page.selectOption("#variant-origin", "");
  await tab.reads("#variant-rules", "Amazon");
  await page.selectOption("#variant-origin", "capablanca");
  await tab.reads("#variant-lines .faulty", "BNY");
  await page.click("#revert-variant");
  await shows(tab, "White A c1");
});

test("a draft is played, saved, changed and removed, and its game keeps the first rules", async (t) => {
  const tab = await openEditor(t, "");
  const { page } = tab;
  await type(tab, small("N"));
  await page.click("#play-variant");
  await page.selectOption("#setup select >> nth=1", "0");
  await page.click("#setup-accept");
  await page.waitForSelector("#table[data-at='0']");
  await tab.move("d1 c3");
  await page.waitForSelector("#table[data-at='2']");
  const id = new URL(page.url()).hash.slice(1);

  await page.click("#edit-game");
  await settled(tab);
  await page.click("#save-variant");
  await tab.reads("#variant-state", "Saved as");
  await type(tab, small("W"));
  await page.press("#variant-text", "Control+s");
  await tab.reads("#variant-state", "Saved as");
  const file = join(site.data, "variants", "small.toml");
  assert.equal(readFileSync(file, "utf8"), small("W"));
  assert.deepEqual(await tab.download("#download-variant"), { name: "small.toml", text: small("W") });

  await page.click("#all-games");
  await tab.reads("#cards li >> nth=0", "<b>Small</b>");
  await page.goBack();
  await page.click("#remove-variant");
  await tab.reads("#variant-state", "A draft");
  assert.equal(existsSync(file), false);

  // So many other games push it out of the server's memory, and it has to be read again.
  for (let count = 0; count < 32; count++) await site.ask("open", { game: "ataxx" });
  assert.deepEqual((await site.ask("scene", { table: id })).turns[0].steps, ["Qc3+"]);
});

test("the gallery says why a saved file that was spoilt by hand is left out", async (t) => {
  const tab = await openEditor(t, "");
  const file = join(site.data, "variants", "spoilt.toml");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, "format = 1\ntitle = <b>");
  t.after(() => rmSync(file));
  await tab.page.click("#all-games");
  await tab.reads("#left-out", /spoilt\.toml.*2/);
});

test("balance tells its findings, and keeps those so far when it is stopped", async (t) => {
  const tab = await openEditor(t, "chess");
  const { page } = tab;
  await type(tab, small("R"));
  await page.click("[aria-controls=balance]");
  await page.fill("#balance-nodes", "20");
  await page.fill("#balance-games", "4");
  await page.click("#run-balance");
  await tab.reads("#balance-findings", "<b>Small</b>: 4 games at 20 nodes");
  await tab.reads("#run-balance", "Run");

  await page.fill("#balance-games", "10000");
  await page.click("#run-balance");
  await tab.reads("#balance-findings", "How games end");
  await page.click("#run-balance");
  await tab.reads("#balance-state", /Stopped after \d+ of 10000/);
  assert.ok((await page.locator("#balance-findings .bar").count()) > 3);
  await site.searchesComeTo(0, t);
  await type(tab, small("B"));
  assert.ok(await page.isVisible("#balance-outdated"));
});
