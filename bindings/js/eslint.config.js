import { createRequire } from "node:module";
import shared from "../../tests/browser/eslint.config.js";

const globals = createRequire(new URL("../../tests/browser/", import.meta.url))("globals");

export default [
  ...shared,
  { ignores: ["public", "types", "wasm"] },
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
