// Makes what the package needs beside its sources: wasm/, nets/, types/ and the licences.
// With --debug the module is not optimised. Other arguments go to `cargo build`.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const REPOSITORY = join(PACKAGE, "..", "..");

/**
 * Whatever it prints goes to standard error, since `npm pack` prints the package's name on standard output.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 */
function run(program, args, cwd = PACKAGE) {
  execFileSync(program, args, { cwd, stdio: ["ignore", process.stderr, "inherit"] });
}

/** @type {(program: string, ...args: string[]) => string} */
const outputOf = (program, ...args) => execFileSync(program, args, { cwd: PACKAGE, encoding: "utf8" }).trim();

function ensureTarget() {
  if (existsSync(join(outputOf("rustc", "--print", "sysroot"), "lib", "rustlib", TARGET))) return;
  try {
    run("rustup", ["target", "add", TARGET]);
  } catch {
    // That script knows another source, where rustup cannot download.
    const folder = outputOf("sh", join(REPOSITORY, ".ci", "target"), TARGET);
    process.env.PATH = `${folder}:${process.env.PATH}`;
  }
}

/** @param {string[]} args */
function buildModule(args) {
  const isDebug = args.includes("--debug");
  const cargoArgs = args.filter((argument) => argument !== "--debug");
  run("cargo", ["build", "--locked", "--profile", isDebug ? "dev" : "wasm", ...cargoArgs]);

  const builds = JSON.parse(outputOf("cargo", "metadata", "--format-version", "1", "--no-deps")).target_directory;
  const module = join(builds, TARGET, isDebug ? "debug" : "wasm", "hensoku_js.wasm");
  const tool = ["--manifest-path", join(PACKAGE, "bindgen", "Cargo.toml"), "--target-dir", join(builds, "bindgen")];
  // Away from this package's .cargo folder, cargo builds for the machine itself.
  run("cargo", ["run", "--locked", ...tool, "--", module, join(PACKAGE, "wasm")], REPOSITORY);
}

function writeTypes() {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  run(process.execPath, [join(typescript, "bin", "tsc"), "--project", "tsconfig.types.json"]);
}

ensureTarget();
for (const folder of ["wasm", "nets", "types"]) rmSync(join(PACKAGE, folder), { recursive: true, force: true });
buildModule(process.argv.slice(2));
cpSync(join(REPOSITORY, "crates", "engine", "nets"), join(PACKAGE, "nets"), { recursive: true });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(REPOSITORY, licence), join(PACKAGE, licence));
writeTypes();
