// Runs long work in workers, so that the calling thread stays free.
//
// A running worker hears no message, and shared memory would need headers that few hosts send. So a task is stopped by
// ending its worker.

import { loadModule } from "./module.js";
import { CORES, isBrowser, startTaskThread } from "./platform.js";

/** Any more tasks wait. A page needs a few at once, however few the cores. */
const MAX_WORKERS = Math.max(4, CORES);
/** A worker never gives its memory back, so an idle one is ended after this time. */
const IDLE_MILLISECONDS = 60_000;

/** Chromium lets a busy worker run on for this long after it has been ended. */
const DYING_MILLISECONDS = 2000;
/** While so many are dying, a task waits a little, so that one that is stopped at once costs no worker. */
const MAX_DYING = 2;
const HESITATION_MILLISECONDS = 250;

/** @typedef {{signal?: AbortSignal, onLine?: (line: string) => void}} TaskOptions */

/** @type {TaskWorker[]} */
const idle = [];
/** The tasks that wait for a place, each by what wakes it. @type {Set<() => void>} */
const waiting = new Set();
let running = 0;
let dying = 0;

class TaskWorker {
  #thread = startTaskThread();
  /** @type {(message: {line?: string, result?: any, failure?: string}) => void} */
  #onMessage = () => {};
  /** @type {any} */
  #idleTimer;

  constructor() {
    this.#thread.listen((message) => this.#onMessage(message));
    this.#thread.onFailure((error) => this.#onMessage({ failure: error.message }));
  }

  /**
   * @param {{module: WebAssembly.Module, name: string, args: unknown[]}} task
   * @param {TaskOptions} options
   */
  async run(task, { signal, onLine }) {
    clearTimeout(this.#idleTimer);
    this.#thread.hold(true);
    try {
      const result = await abortable(this.#call(task, signal, onLine), signal);
      this.#rest();
      return result;
    } catch (error) {
      // An exception may have left the instance in any state.
      this.#end();
      throw error;
    }
  }

  /**
   * @param {object} task
   * @param {TaskOptions["signal"]} signal
   * @param {TaskOptions["onLine"]} onLine
   * @returns {Promise<any>}
   */
  #call(task, signal, onLine) {
    return new Promise((resolve, reject) => {
      this.#onMessage = ({ line, result, failure }) => {
        if (failure !== undefined) return reject(new Error(failure));
        if (line === undefined) return resolve(result);
        try {
          if (!signal?.aborted) onLine?.(line);
        } catch (error) {
          reject(error);
        }
      };
      this.#thread.post(task);
    });
  }

  #rest() {
    this.#thread.hold(false);
    idle.push(this);
    this.#idleTimer = setTimeout(() => {
      idle.splice(idle.indexOf(this), 1);
      this.#thread.end();
    }, IDLE_MILLISECONDS);
    this.#idleTimer.unref?.();
  }

  #end() {
    this.#onMessage = () => {};
    this.#thread.end();
    if (!isBrowser) return;
    dying += 1;
    setTimeout(() => (dying -= 1), DYING_MILLISECONDS);
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function abortable(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** @param {AbortSignal} [signal] */
async function takePlace(signal) {
  while (running >= MAX_WORKERS) {
    const place = new Promise((resolve) => waiting.add(() => resolve(undefined)));
    await abortable(place, signal);
  }
  running += 1;
}

function leavePlace() {
  running -= 1;
  for (const wake of waiting) wake();
  waiting.clear();
}

/**
 * Calls one of the module's exports in a worker. Its arguments and its result are plain data, and `onLine` gets what it
 * passes to `host::send_line`. An abort rejects with the signal's reason.
 * @param {keyof typeof import("../wasm/hensoku.js")} name
 * @param {unknown[]} args
 * @param {TaskOptions} [options]
 * @returns {Promise<any>}
 */
export async function runTask(name, args, options = {}) {
  const { signal } = options;
  const module = await abortable(loadModule(), signal);
  if (dying >= MAX_DYING) await abortable(new Promise((wake) => setTimeout(wake, HESITATION_MILLISECONDS)), signal);
  await takePlace(signal);
  try {
    signal?.throwIfAborted();
    return await (idle.pop() ?? new TaskWorker()).run({ module, name, args }, options);
  } finally {
    leavePlace();
  }
}
