import { runTask } from "./tasks.js";

/**
 * Runs the searches of `hensoku bench`. The count of nodes is the same on every machine, and in the native program.
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<{nodes: number, seconds: number, instructions: string}>}
 */
export async function bench({ signal } = {}) {
  return JSON.parse(await runTask("bench", [], { signal }));
}
