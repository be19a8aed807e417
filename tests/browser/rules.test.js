// The rules in words and pictures, adding rules to a game, and finding one in the gallery.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

async function openGallery(tab) {
  await tab.page.goto(site.link());
  await tab.page.waitForSelector("#cards li");
  return tab;
}

/** Opens the set-up dialog of the game that answers a search best. */
async function choose({ page }, search) {
  await page.fill("#wanted", search);
  await page.keyboard.press("Enter");
  await page.waitForSelector("#setup[open] .rulebook");
}

/** The cells that have a sign in one picture of a piece. */
const signed = ({ page }, place, piece, picture, sign) =>
  page.$$eval(`${place} [data-piece="${piece}"] figure:nth-child(${picture}) [data-sign="${sign}"]`, (signs) =>
    signs.map((one) => one.parentElement.dataset.cell).sort(),
  );

const boxOf = ({ page }, name) => page.locator(`#additions input[value="${name}"]`);

test("the set-up dialog says what differs, and pictures each man with a legend", async (t) => {
  const tab = await openGallery(await site.tab(t));
  await choose(tab, "xiangqi");
  const headings = await tab.page.locator("#setup-rules h3").allTextContents();
  assert.deepEqual(headings, ["What differs from chess", "The men", "Details"]);
  await tab.reads("#setup-rules .opening", "two generals facing each other");
  await tab.reads("#setup-rules .legend", /only captures.*blocked.*any man/);
  assert.deepEqual(await signed(tab, "#setup-rules", "N", 2, "blocked"), ["d7", "f7"]);
  assert.deepEqual(await signed(tab, "#setup-rules", "C", 1, "capture"), []);
  assert.deepEqual(await signed(tab, "#setup-rules", "C", 2, "capture"), ["b5", "c5", "e7", "e8", "h5"]);
});

test("the rules are at hand during play, without typing notation, on every shape of board", async (t) => {
  const tab = await site.tab(t);
  for (const [game, piece, picture, sign, cells] of [
    ["superchess", "A", 1, "shot", ["a5", "e1", "e9", "i5"]],
    ["glinski", "P", 1, "capture", ["e5", "g5"]],
    ["threelevel", "P", 2, "firstMove", ["1d4", "3d2", "3d4"]],
    ["trichess", "P", 1, "move", ["h3"]],
  ]) {
    await tab.open(game);
    assert.deepEqual(await signed(tab, "#rules", piece, picture, sign), cells, game);
    assert.doesNotMatch(await tab.page.textContent("#rules"), /vector|\[|[a-z]\d+[a-z]\d/);
  }
});

test("rules are picked from a list, those that clash say why, and the combination is played", async (t) => {
  const tab = await openGallery(await site.tab(t));
  const { page } = tab;
  await choose(tab, "capablanca");

  await boxOf(tab, "kamikaze").check();
  await boxOf(tab, "grid").check();
  await tab.reads("#setup-title", "Capablanca chess + Grid chess + Kamikaze chess");
  await tab.reads("#setup-rules .opening", /divided into blocks.*together with its victim/);
  await tab.reads("#additions li:has([value=frankfurt]:disabled)", /Not with Kamikaze chess.*a man that captures/);

  await boxOf(tab, "kamikaze").uncheck();
  await page.fill("#wanted-rule", "victim's type");
  assert.equal(await page.locator("#additions li:visible").count(), 1);
  // Play follows at once, while the pick is still on its way.
  await boxOf(tab, "frankfurt").check();
  await page.click("#setup-accept");
  await tab.reads("#title", "Capablanca chess + Frankfurt chess + Grid chess");
  await tab.reads("#rules", "turns into the kind that it has captured");
});

test("the gallery has the most played first and then each family, and finds a game by its men", async (t) => {
  const tab = await openGallery(await site.tab(t));
  const { page } = tab;
  const headings = await page.locator("#cards h2").allTextContents();
  assert.deepEqual(headings.slice(0, 2), ["Most played", "New rules"]);
  assert.equal(new Set(headings).size, headings.length);

  await page.fill("#wanted", "grasshopper");
  assert.deepEqual(await page.locator("#cards code").allTextContents(), ["grasshopper"]);
  await page.fill("#wanted", "wizard");
  assert.deepEqual((await page.locator("#cards code").allTextContents()).sort(), ["omicron", "opulent", "tencubed"]);
  await page.fill("#wanted", "pheasant");
  assert.deepEqual(await page.locator("#cards code").allTextContents(), ["torishogi"]);
});

test("on a phone the rules fit the dialog's width, and Play stays in sight", async (t) => {
  const tab = await openGallery(await site.phone(t));
  await choose(tab, "threelevel");
  const { bottom, overflow } = await tab.page.evaluate(() => {
    const parts = document.querySelector("#setup-parts");
    const play = document.querySelector("#setup-accept").getBoundingClientRect();
    return { bottom: innerHeight - play.bottom, overflow: parts.scrollWidth - parts.clientWidth };
  });
  assert.ok(bottom >= 0, `Play is ${-bottom} pixels below the screen`);
  assert.equal(overflow, 0);

  await tab.page.click("#adding summary");
  await boxOf(tab, "atomic").check();
  await tab.reads("#setup-rules", "explosion");
});
