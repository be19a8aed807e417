import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FIGURES_FILE, figures } from "./figures.js";

test("the library has the page's figures, which `node tests/browser/figures.js` copies", () => {
  assert.deepEqual(JSON.parse(readFileSync(FIGURES_FILE, "utf8")), figures);
});
