// The static site in Chromium. `npm run site` has to have made it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { StaticSite } from "./static-site.js";

const MAX_FIRST_GAME_BYTES = 3_000_000;
const ENDLESS_ENGINE = { skills: [null, 20], seconds: 3600 };

const site = await StaticSite.start();
after(() => site.stop());

async function follow(context, link) {
  const tab = await site.tab(context);
  await tab.page.goto(link);
  await tab.page.waitForSelector("#table[data-version]");
  return tab;
}

async function open(context, setup) {
  const tab = await site.tab(context);
  await tab.page.goto(site.link("list"));
  await tab.page.evaluate(async (setup) => (await import("./server.js")).openTable(setup), setup);
  await tab.page.waitForSelector("#table[data-version]");
  return tab;
}

const reaches = (tab, steps) => tab.page.waitForSelector(`#table[data-at="${steps}"]`);

test("the first game is small, and outlasts a reload and a second tab", async (context) => {
  const tab = await site.tab(context);
  await tab.page.goto(site.link());
  await tab.page.click("#cards button:has([data-game=chess] svg)");
  await tab.page.click("#setup-accept");
  await reaches(tab, 0);
  await tab.move("e2 e4");
  await reaches(tab, 2);

  const networks = [...site.fetched].filter((name) => name.endsWith(".net"));
  assert.deepEqual(networks, ["engine/nets/chess.net"]);
  const bytes = await site.compressedBytes();
  context.diagnostic(`the first game takes ${bytes} bytes`);
  assert.ok(bytes < MAX_FIRST_GAME_BYTES);

  const men = await tab.men();
  await tab.page.reload();
  await reaches(tab, 2);
  assert.deepEqual(await tab.men(), men);

  const second = await follow(context, tab.page.url());
  await second.move("a2 a3");
  await reaches(second, 4);
  await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
  await reaches(tab, 4);
  assert.deepEqual(await tab.men(), await second.men());

  await tab.page.click("#my-games");
  await tab.reads("#entries", "at move 3");
});

test("a link opens a position, and the link that is copied there opens it again", async (context) => {
  await site.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await follow(context, site.link("game=circe+3check&fen=4k3/8/8/3p4/8/8/4P3/4K3+w+-+-&moves=e4,Kf8"));
  await tab.move("e4 d5");
  await tab.hasMen("White P d5", "Black P d7", "Black K f8");

  await tab.page.click("#copy-link");
  await tab.reads("#copy-link", "Link copied");
  const copy = await follow(context, await tab.page.evaluate(() => navigator.clipboard.readText()));
  await reaches(copy, 3);
  assert.deepEqual(await copy.men(), await tab.men());
  assert.notEqual(copy.page.url(), tab.page.url());
});

test("the page answers while the engine thinks, and a take-back stops it", async (context) => {
  const tab = await open(context, { game: "glinski", players: ENDLESS_ENGINE });
  const searcher = tab.page.waitForEvent("worker", (worker) => worker.url().endsWith("task-worker.js"));
  await tab.move("e4 e5");
  const stopped = (await searcher).waitForEvent("close");

  await tab.page.click("#previous");
  await reaches(tab, 0);
  await tab.page.click("#next");
  await reaches(tab, 1);
  await tab.change(() => tab.page.click("#take-back"));
  await stopped;
  await tab.hasMen("White P e4");
});

test("analysis is of the variation that is shown", async (context) => {
  const tab = await follow(context, site.link("moves=f3,e5,e4"));
  await tab.page.click("#previous");
  await reaches(tab, 2);
  await tab.move("g2 g4");
  await tab.page.check("#analysing");
  await tab.reads("#lines li", "Qh4#");
});

test("hidden men stay hidden in the engine's answer and in a link", async (context) => {
  const tab = await follow(context, site.link("game=kriegspiel"));
  await tab.move("e2 e4");
  await reaches(tab, 2);
  assert.deepEqual(
    (await tab.men()).filter((man) => man.startsWith("Black")),
    [],
  );
  await tab.page.click("#copy-link");
  await tab.reads("#copy-link", "without the moves");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), site.link("game=kriegspiel"));
});

test("a network that the host lacks is named", async (context) => {
  site.missing.add("engine/nets/atomic.net");
  const tab = await follow(context, site.link("game=atomic"));
  await tab.move("e2 e4");
  await tab.reads("#trouble", "atomic.net: status 404");
  tab.errors.length = 0;
});
