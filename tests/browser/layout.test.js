// Where things lie: a game on one screen, a phone's panels, and the labels of a turned board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX } from "./browsers.js";
import { Site } from "./harness.js";

const site = await Site.start();
after(() => site.stop());

const UPRIGHT = { width: 390, height: 720 };
const SIDEWAYS = { width: 720, height: 390 };
const CLOCK = { seconds: 600, increment: 0 };

/** In pixels. */
const FINGERTIP = 40;
const LEAST_CELL = 20;

/** The rectangles of the parts that are shown. */
const boxes = (tab, selector) =>
  tab.page.$$eval(selector, (all) =>
    all.map((one) => one.getBoundingClientRect().toJSON()).filter(({ width }) => width > 0),
  );

const overflow = (tab) =>
  tab.page.evaluate(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return [scrollWidth - clientWidth, scrollHeight - clientHeight];
  });

const overlap = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;

async function assertFits(tab, screen, game) {
  assert.deepEqual(await overflow(tab), [0, 0], game);
  const parts = await boxes(tab, "#board, .seats, #situation, #controls");
  assert.equal(parts.length, 5, game);
  for (const [index, part] of parts.entries()) {
    assert.ok(part.left >= 0 && part.top >= 0 && part.right <= screen.width && part.bottom <= screen.height, game);
    assert.ok(!parts.slice(0, index).some((other) => overlap(part, other)), game);
  }
  for (const { width, height } of await boxes(tab, "#controls button")) {
    assert.ok(Math.min(width, height) >= FINGERTIP, game);
  }
  const [cell] = await boxes(tab, "#board .cell");
  assert.ok(cell.width >= LEAST_CELL, `${game} has cells of ${cell.width}`);
}

test("on a phone, either way up, a game fits the screen and is played by taps", async (t) => {
  const tab = await site.phone(t, UPRIGHT);
  await tab.page.goto(site.link());
  await tab.page.waitForSelector("#cards .picture svg");
  assert.equal((await overflow(tab))[0], 0);

  for (const screen of [UPRIGHT, SIDEWAYS]) {
    await tab.page.setViewportSize(screen);
    for (const [game, spots, fen] of [
      ["alice", ["e2", "e4"]],
      ["threelevel", ["1g1", "1f3"]],
      ["fourhanded", ["g2", "g3"]],
      ["shogi", ["White@P", "e5"], "4k4/9/9/9/9/9/9/9/4K4[RBGSNLPrbgsnlp] w"],
    ]) {
      await tab.open(game, { fen, clock: CLOCK });
      const board = await boxes(tab, "#board");
      await tab.change(() => tab.tap(...spots));
      await assertFits(tab, screen, game);
      assert.deepEqual(await boxes(tab, "#board"), board, `${game}'s board has moved`);
    }
  }
});

test("a finger that just misses a small cell still picks it", { skip: IS_FIREFOX }, async (t) => {
  const tab = await (await site.phone(t, UPRIGHT)).open("threelevel");
  const tapBetween = async (near, far) => {
    const [a, b] = [await tab.pointAt(near), await tab.pointAt(far)];
    await tab.page.touchscreen.tap(0.6 * a[0] + 0.4 * b[0], 0.6 * a[1] + 0.4 * b[1]);
  };
  await tapBetween("1e3", "1e2");
  await tab.change(() => tapBetween("1d4", "1e4"));
  await tab.hasMen("White P 1e4");
});

test("a phone's bar opens the moves, the tools, the rules and the commands, by keys too", async (t) => {
  const tab = await (await site.phone(t, UPRIGHT)).open("refusal");
  const { page } = tab;
  await tab.change(() => tab.tap("e2", "e4"));
  for (const [opener, part] of [
    ["#open-history", "#typed-move"],
    ["#open-tools", "#analysing"],
    ["#open-commands", "#new-game"],
    ["#open-rules", "#rules"],
  ]) {
    assert.equal(await page.isVisible(part), false, part);
    await page.press(opener, "Enter");
    assert.ok(await page.isVisible(part), part);
    await assertFits(tab, UPRIGHT, part);
  }
  await page.keyboard.press("Escape");
  await tab.move("", "accept");

  await page.setViewportSize(SIDEWAYS);
  await page.waitForFunction(() => document.querySelector("#board").clientHeight > 380);
  await assertFits(tab, SIDEWAYS, "turned");
});

test("from every seat, each label has a place of its own beside a cell of its line", async (t) => {
  const tab = await site.tab(t);
  const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const read = (selector) =>
    tab.page.$$eval(selector, (all) =>
      all.map((one) => ({ name: one.dataset.spot ?? one.textContent, box: one.getBoundingClientRect().toJSON() })),
    );
  // In cells. A cross has inner corners, where a file and a rank must end together.
  const gaps = { glinski: 0.5, wellisch: 0.5, fourhanded: 0.25 };
  for (const [game, gap] of Object.entries(gaps)) {
    await tab.open(game);
    const { cells, seats } = await site.ask("game", { name: game });
    for (const seat of seats) {
      const labels = await read("#board .label");
      const places = await read("#board .cell");
      for (const label of labels) {
        const where = `${label.name} of ${game}, seen by ${seat.name}`;
        const away = ({ box }) => distance(centre(box), centre(label.box)) / places[0].box.width;
        const line = cells.filter(({ file, rank }) => [file, String(rank)].includes(label.name));
        const own = places.filter(({ name }) => line.some((cell) => cell.name === name));
        assert.ok(Math.min(...own.map(away)) < 1, where);
        assert.ok(
          labels.every((other) => other === label || away(other) > gap),
          where,
        );
      }
      await tab.page.keyboard.press("f");
    }
  }
});
