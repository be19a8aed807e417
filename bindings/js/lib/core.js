// The module's exports on this thread, ready to call. Nothing that takes long is called here: that is a task.

import instantiate from "../wasm/hensoku.js";
import { loadModule } from "./module.js";

export * from "../wasm/hensoku.js";

await instantiate({ module_or_path: await loadModule() });
