// A game's long work. Each function takes the game as `save` writes it.

import { count, limitsAsJson, text } from "./arguments.js";
import { runTask } from "./tasks.js";

/** @import { Analysis, Proof, SearchOptions, Solution, SolverOptions } from "./records.js" */

const SEARCH_LIMITS = ["nodes", "time", "depth", "lines", "skill", "hash"];
const SOLVER_LIMITS = ["time", "hash"];

/**
 * @param {string} game
 * @param {SearchOptions} options
 * @returns {Promise<Analysis>}
 */
export async function analyse(game, { stop, signal, onProgress, ...limits }) {
  const task = new AbortController();
  /** @type {Analysis | undefined} */
  let latest;

  const giveUp = () => task.abort(signal?.reason);
  const endIfStopped = () => {
    if (stop?.aborted && latest) task.abort();
  };
  const onLine = (/** @type {string} */ line) => {
    latest = JSON.parse(line);
    onProgress?.(JSON.parse(line));
    endIfStopped();
  };

  signal?.throwIfAborted();
  signal?.addEventListener("abort", giveUp);
  stop?.addEventListener("abort", endIfStopped);
  try {
    const args = [game, limitsAsJson(limits, SEARCH_LIMITS)];
    return JSON.parse(await runTask("analyse", args, { signal: task.signal, onLine }));
  } catch (error) {
    if (latest && task.signal.aborted && !signal?.aborted) return latest;
    throw error;
  } finally {
    signal?.removeEventListener("abort", giveUp);
    stop?.removeEventListener("abort", endIfStopped);
  }
}

/**
 * @param {string} game
 * @param {string} stipulation
 * @param {SolverOptions} options
 * @returns {Promise<Solution>}
 */
export async function solve(game, stipulation, { signal, ...limits }) {
  const args = [game, text("the stipulation", stipulation), limitsAsJson(limits, SOLVER_LIMITS)];
  return JSON.parse(await runTask("solve", args, { signal }));
}

/**
 * @param {string} game
 * @param {SolverOptions} options
 * @returns {Promise<Proof>}
 */
export async function prove(game, { signal, ...limits }) {
  return JSON.parse(await runTask("prove", [game, limitsAsJson(limits, SOLVER_LIMITS)], { signal }));
}

/**
 * @param {string} game
 * @param {number} depth
 * @param {{signal?: AbortSignal}} options
 * @returns {Promise<number>}
 */
export async function perft(game, depth, { signal }) {
  return JSON.parse(await runTask("perft", [game, count("depth", depth)], { signal }));
}
