// `node scripts/site.js [FOLDER]` puts the board into a folder that any host can serve. The package has to be built.

import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const PAGE = join(PACKAGE, "..", "..", "web");
/** The site's folder for what comes from this package. */
const ENGINE = "engine";

// npm runs a script in the package's folder, wherever the person was.
const given = process.argv[2];
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : join(PACKAGE, "public");

const isEarlierSite = existsSync(join(folder, ENGINE, "site", "transport.js"));
if (existsSync(folder) && readdirSync(folder).length > 0 && !isEarlierSite) {
  console.error(`${folder} has other files in it; name a folder that is new or empty`);
  process.exit(2);
}

mkdirSync(folder, { recursive: true });
rmSync(join(folder, ENGINE), { recursive: true, force: true });
const filter = (/** @type {string} */ path) => !path.endsWith(".d.ts");
cpSync(PAGE, folder, { recursive: true, filter });
for (const part of ["lib", "site", "wasm", "nets", "LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(join(PACKAGE, part), join(folder, ENGINE, part), { recursive: true, filter });
}
writeFileSync(join(folder, "transport.js"), `export * from "./${ENGINE}/site/transport.js";\n`);
console.log(folder);
