// How the page's requests reach the service on a static site. It takes the place of `web/transport.js`.
// One worker holds the games and never searches, so it answers at once. Each job is a task in another.

import { loadModule } from "../lib/module.js";
import { browserThread } from "../lib/platform.js";
import { runTask } from "../lib/tasks.js";

/** The reason with which a job is stopped when its game changes. */
const OUTDATED = Symbol("outdated");

/** By their tickets. @type {Map<number, AbortController>} */
const jobs = new Map();
/** By their numbers. @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
const calls = new Map();
let lastNumber = 0;

/** @type {import("../lib/platform.js").Thread | undefined} */
let holder;

/** There is no server to keep anyone out of. */
export function takeKey() {}

function startHolder() {
  const thread = browserThread(new Worker(new URL("./board-worker.js", import.meta.url), { type: "module" }));
  thread.onFailure(dropHolder);
  thread.listen(({ number, result, saveFault, stoppedJobs, refusal, crash }) => {
    if (thread !== holder) return;
    if (crash !== undefined) return dropHolder(new Error(`the engine has failed: ${crash}`));
    for (const ticket of stoppedJobs) jobs.get(ticket)?.abort(OUTDATED);
    if (refusal === undefined) calls.get(number)?.resolve({ result, saveFault });
    else calls.get(number)?.reject(new Error(refusal));
    calls.delete(number);
  });
  return thread;
}

/**
 * The next call starts another, which finds the games in the database.
 * @param {Error} error
 */
function dropHolder(error) {
  holder?.end();
  holder = undefined;
  for (const job of jobs.values()) job.abort(error);
  for (const { reject } of calls.values()) reject(error);
  calls.clear();
}

/**
 * @param {"answer" | "beginJob" | "endJob"} method of `BoardService`
 * @param {unknown[]} args
 * @returns {Promise<{result: string | undefined, saveFault: string | undefined}>}
 */
async function call(method, ...args) {
  holder ??= startHolder();
  const module = await loadModule().catch((error) => {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error(`this browser cannot run the engine, which needs WebAssembly with SIMD: ${error.message}`);
  });
  return new Promise((resolve, reject) => {
    calls.set(++lastNumber, { resolve, reject });
    (holder ??= startHolder()).post({ module, number: lastNumber, method, args });
  });
}

/**
 * The service writes to memory, so only the worker knows whether the database has taken a game. A scene tells of that.
 * @param {{result: string | undefined, saveFault: string | undefined}} reply
 */
function valueOf({ result, saveFault }) {
  const value = JSON.parse(result ?? "null");
  if (saveFault && value?.saveFault === null) value.saveFault = saveFault;
  return value;
}

/** @type {(name: string, fields?: object) => Promise<any>} */
export const ask = async (name, fields = {}) => valueOf(await call("answer", name, JSON.stringify(fields)));

/**
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} signal
 * @param {(line: any) => void} onLine
 */
export async function stream(name, fields, signal, onLine) {
  signal.throwIfAborted();
  const ticket = ++lastNumber;
  const job = new AbortController();
  const stop = () => job.abort(signal.reason);
  signal.addEventListener("abort", stop);
  jobs.set(ticket, job);

  let findings;
  try {
    const { result: parcel } = await call("beginJob", ticket, name, JSON.stringify(fields));
    findings = await runTask("runJob", [parcel], { signal: job.signal, onLine: (line) => onLine(JSON.parse(line)) });
  } catch (error) {
    await call("endJob", ticket);
    if (error === OUTDATED) return;
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
    jobs.delete(ticket);
  }

  const lastLine = valueOf(await call("endJob", ticket, findings));
  if (lastLine !== null && !signal.aborted) onLine(lastLine);
}
