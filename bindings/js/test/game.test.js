// The Game class, as someone who has installed the package uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, Variant, readPgn, variants } from "hensoku";

for (const name of ["glinski", "dice", "kriegspiel"]) {
  test(`the engine plays a whole game of ${name}`, async () => {
    const game = new Game(name, { seed: 1 });
    while (game.result() === null) game.play(await game.bestTurn({ nodes: 100, hash: 1 }));

    assert.equal(await game.bestTurn({ nodes: 100 }), null);
    const replayed = Game.fromPgn(game.pgn());
    assert.deepEqual([replayed.history(), replayed.result()], [game.history(), game.result()]);
  });
}

test("a game tells of its men, steps and end", () => {
  const game = new Game();
  const knight = { cell: "g8", seat: "Black", piece: "N", name: "knight", text: "n", facing: 0, board: 1 };
  assert.deepEqual([game.manAt("g8"), game.manAt("e4"), game.undo()], [knight, null, null]);
  assert.deepEqual(game.stepDetails().find(({ san }) => san === "Nf3").cells, ["g1", "f3"]);
  assert.deepEqual(new Game("pocketknight").hand("w"), ["N"]);
  assert.equal(new Game("dicecount").chances().roll4, 0.5);
  assert.ok(variants().includes("glinski"));

  game.play("f3 e5 g4 Qh4#");
  const finished = game.clone();
  assert.equal(game.undo(), "d8h4");
  assert.deepEqual([game.turn(), game.result(), game.history({ san: true })], ["Black", null, ["f3", "e5", "g4"]]);
  assert.deepEqual(finished.outcome(), { score: "0-1", reason: "checkmate", shares: [0, 1], winners: ["Black"] });
  assert.equal(finished.svg().match(/<title>/g).length, 32);
});

test("bad input throws its cause, and changes nothing", async () => {
  const game = new Game();
  assert.throws(() => new Game("glinsky"), /did you mean glinski/);
  assert.throws(() => new Game("chess", "8/8 w"), /rank/);
  assert.throws(() => game.play("e4 e4"), /e4/);
  assert.throws(() => game.play(null), TypeError);
  await assert.rejects(game.bestTurn({ nodes: -1 }), /nodes must be/);
  await assert.rejects(game.bestTurn({ movetime: 100 }), /movetime is no option/);
  await assert.rejects(game.analyse({ skill: 21 }), /skill must be from 0 to 20/);
  assert.equal(game.fen(), new Game().fen());
});

test("a user's variant is searched, saved and read from PGN", async () => {
  const variant = Variant.fromText("[coffeehouse:crazyhouse]\nmustCapture = true");
  const game = new Game(variant);
  game.play("e4 d5");
  assert.equal(await game.bestTurn({ depth: 1 }), "e4d5");
  assert.equal(Game.restore(game.save()).variant.name, "coffeehouse");
  assert.deepEqual(readPgn(game.pgn(), variant)[0].steps(), ["e4d5"]);
});

test("a view holds only what its seat knows", async () => {
  const [one, other] = ["e5", "e6"].map((reply) => {
    const game = new Game("kriegspiel");
    game.play(`d3 ${reply}`);
    assert.equal(game.tryStep("d3c4"), false);
    return game.view("White");
  });
  assert.equal(one.save(), other.save());
  assert.equal(one.men().length, 16);
  assert.ok(one.steps().includes(await one.bestTurn({ nodes: 100 })));
});

test("a search reports its depths, and can be stopped or given up", async () => {
  const game = new Game();
  const stopper = new AbortController();
  const onProgress = ({ depth }) => depth === 2 && stopper.abort();
  const analysis = await game.analyse({ time: Infinity, lines: 2, stop: stopper.signal, onProgress });
  assert.deepEqual([analysis.depth, analysis.lines.length], [2, 2]);

  const quitter = new AbortController();
  const search = game.bestTurn({ time: Infinity, signal: quitter.signal, onProgress: () => quitter.abort() });
  await assert.rejects(search, { name: "AbortError" });
});

test("the solvers answer", async () => {
  assert.deepEqual((await new Game("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w").solve("#2")).answers, ["a1a6"]);
  assert.equal((await new Game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w").prove()).winner, "White");
  assert.equal(await new Game().perft(3), 8902);
});
