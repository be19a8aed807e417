// The library draws its pictures with the page's figures. After a change to web/board/art.js, run this file.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ART, FIGURES, PLAQUE, STONE, WALLS } from "../../web/board/art.js";

export const FIGURES_FILE = new URL("../../src/api/svg/figures.json", import.meta.url);

export const figures = { figures: FIGURES, named: Object.fromEntries(ART), walls: WALLS, plaque: PLAQUE, stone: STONE };

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(FIGURES_FILE, `${JSON.stringify(figures).replaceAll("],", "],\n")}\n`);
