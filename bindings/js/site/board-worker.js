// The worker that holds the games.

import instantiate, { BoardService } from "../wasm/hensoku.js";
import { Database } from "./database.js";

/** @typedef {{module: WebAssembly.Module, number: number, method: string, args: unknown[]}} Call */

/** @type {Promise<{service: BoardService, database: Database}> | undefined} */
let started;

/** Calls are answered in the order in which they came. */
let queue = Promise.resolve();

/** @param {WebAssembly.Module} module */
async function start(module) {
  await instantiate({ module_or_path: module });
  const service = BoardService.open();
  return { service, database: new Database(service) };
}

/**
 * Bad input is a plain `Error`. Any other, such as a panic, may have left the instance in any state.
 * @param {BoardService} service
 * @param {Call} call
 */
function attempt(service, { method, args }) {
  try {
    return { result: /** @type {any} */ (service)[method](...args) };
  } catch (error) {
    if (error instanceof Error && error.name === "Error") return { refusal: error.message };
    throw error;
  }
}

/** @param {Call} call */
async function answer(call) {
  try {
    const { service, database } = await (started ??= start(call.module));
    const outcome = await database.around(() => attempt(service, call));
    postMessage({ number: call.number, ...outcome, saveFault: database.fault, stoppedJobs: service.stoppedJobs() });
  } catch (error) {
    postMessage({ crash: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", ({ data }) => (queue = queue.then(() => answer(data))));
