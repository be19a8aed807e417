// What differs between Node and a browser. Node's modules are not imported by name, so no bundler looks for them.

const node = globalThis.process?.versions?.node ? globalThis.process : undefined;
if (node && !node.getBuiltinModule) throw new Error(`hensoku needs Node 20.16 or later, and this is ${node.version}`);

const fs = node?.getBuiltinModule("node:fs");
const threads = node?.getBuiltinModule("node:worker_threads");

/** Of the machine's own stack, which is apart from the one in the module's memory. */
const NODE_STACK_MEGABYTES = 16;

/** How many tasks can run side by side without slowing each other. */
export const CORES = node?.getBuiltinModule("node:os").availableParallelism() ?? navigator.hardwareConcurrency ?? 2;

export const isBrowser = node === undefined;

/**
 * One end of the line between two threads.
 * @typedef {{post: (message: any) => void, listen: (onMessage: (message: any) => void) => void}} Port
 */

/**
 * A worker. Node exits though one is running, unless `hold` has been called with true.
 * @typedef {Port & {onFailure: (listener: (error: Error) => void) => void, hold: (isHeld: boolean) => void,
 *   end: () => void}} Thread
 */

/** @returns {Promise<WebAssembly.Module>} */
export async function compileModule() {
  const url = new URL("../wasm/hensoku_bg.wasm", import.meta.url);
  if (fs) return WebAssembly.compile(fs.readFileSync(url));

  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  // Only a file of the right media type can be compiled as it arrives, and not every host knows that type.
  const isLabelled = response.headers.get("Content-Type") === "application/wasm";
  return isLabelled ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * It blocks, since the search that asks cannot wait. So it is only for workers.
 * @param {string} game
 * @returns {Uint8Array}
 */
export function readNetwork(game) {
  const url = new URL(`../nets/${game}.net`, import.meta.url);
  if (fs) return fs.readFileSync(url);

  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (cause) {
    throw new Error(`cannot load ${url}: the host does not answer`, { cause });
  }
  if (request.status !== 200) throw new Error(`cannot load ${url}: status ${request.status}`);
  return new Uint8Array(request.response);
}

/** @returns {Thread} */
export function startTaskThread() {
  // Bundlers know a worker by this very form.
  if (!threads) return browserThread(new Worker(new URL("./task-worker.js", import.meta.url), { type: "module" }));

  // The program's own options, such as --input-type, would not suit a worker.
  const options = { execArgv: [], resourceLimits: { stackSizeMb: NODE_STACK_MEGABYTES } };
  const worker = new threads.Worker(new URL("./task-worker.js", import.meta.url), options);
  return {
    post: (message) => worker.postMessage(message),
    listen: (onMessage) => void worker.on("message", onMessage),
    onFailure: (listener) => void worker.on("error", listener),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

/**
 * @param {Worker} worker
 * @returns {Thread}
 */
export function browserThread(worker) {
  return {
    post: (message) => worker.postMessage(message),
    listen: (onMessage) => worker.addEventListener("message", ({ data }) => onMessage(data)),
    onFailure: (listener) =>
      worker.addEventListener("error", ({ message }) => listener(new Error(message ?? "cannot start a worker"))),
    hold: () => {},
    end: () => worker.terminate(),
  };
}

/**
 * In a worker, the line to the thread that has started it.
 * @returns {Port}
 */
export function parentPort() {
  const port = threads?.parentPort;
  if (port) return { post: (message) => port.postMessage(message), listen: (on) => void port.on("message", on) };
  return {
    post: (message) => postMessage(message),
    listen: (onMessage) => addEventListener("message", ({ data }) => onMessage(data)),
  };
}
