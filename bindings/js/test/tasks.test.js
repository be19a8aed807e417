// The module and its workers, in the package as it is installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { bench } from "hensoku";

/** The count of `hensoku bench`, which `.ci/js` takes from the manual. */
const BENCH_NODES = Number(process.env.BENCH_NODES);

test("a task is stopped by its signal, and the next searches what the native program does", async (context) => {
  await assert.rejects(bench({ signal: AbortSignal.abort("enough") }), (reason) => reason === "enough");
  const controller = new AbortController();
  const stopped = bench({ signal: controller.signal });
  setImmediate(() => controller.abort());
  await assert.rejects(stopped, { name: "AbortError" });

  const { nodes, seconds, instructions } = await bench();
  context.diagnostic(`${Math.round(nodes / seconds)} nodes a second`);
  assert.equal(nodes, BENCH_NODES);
  assert.equal(instructions, "simd128");
});

test("Node waits for a task, and not for an idle worker", () => {
  const program = 'import("hensoku").then(({ bench }) => bench()).then(({ nodes }) => console.log(nodes))';
  // The timeout is shorter than the time after which an idle worker is ended.
  const output = execFileSync(process.execPath, ["--eval", program], { encoding: "utf8", timeout: 55_000 });
  assert.equal(output.trim(), String(BENCH_NODES));
});
