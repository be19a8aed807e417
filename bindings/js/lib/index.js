export { bench } from "./bench.js";
export { Game, readPgn } from "./game.js";
export * from "./records.js";
export { Variant, variants } from "./variant.js";
