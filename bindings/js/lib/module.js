// The WebAssembly module. It is compiled once, and each worker gets an instance of its own.

import { compileModule } from "./platform.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** After a failure, the next call tries again. */
export function loadModule() {
  compiled ??= compileModule().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}
