// The examples of the manual, run where the package is installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const PAGES = ["README.md", "docs/library.md", "bindings/js/README.md"];
const REPOSITORY = process.env.HENSOKU_REPOSITORY ?? "../..";

for (const page of PAGES) {
  test(`the examples in ${page} run`, () => {
    const examples = [...readFileSync(`${REPOSITORY}/${page}`, "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    assert.ok(examples.length > 0);
    for (const [, code] of examples) {
      const output = execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" });
      assert.notEqual(output, "");
    }
  });
}
