// A worker that runs tasks, one at a time. A task is a call of one of the module's exports.

import * as core from "../wasm/hensoku.js";
import { parentPort, readNetwork } from "./platform.js";

const parent = parentPort();

/** @type {Promise<void> | undefined} */
let started;

/** @param {WebAssembly.Module} module */
async function start(module) {
  await core.default({ module_or_path: module });
  core.prepareForTasks(readNetwork, (line) => parent.post({ line }));
}

parent.listen(async ({ module, name, args }) => {
  try {
    await (started ??= start(module));
    parent.post({ result: /** @type {any} */ (core)[name](...args) });
  } catch (error) {
    parent.post({ failure: error instanceof Error ? error.message : String(error) });
  }
});
