// The game editor's requests. One that fails throws the service's own words.

import { ask, stream } from "../transport.js";

/** Without a name, it is the template. @type {(name: string) => Promise<VariantSource>} */
export const fetchSource = (name) => ask("variantSource", { name: name || undefined });

/** @type {(text: string, steps: string[]) => Promise<VariantTrial>} */
export const tryVariant = (text, steps) => ask("tryVariant", { text, steps });

/** @type {(text: string, replaces: string | null) => Promise<VariantSaving>} */
export const saveVariant = (text, replaces) => ask("saveVariant", { text, replaces });

/** @type {(name: string) => Promise<void>} */
export const removeVariant = (name) => ask("removeVariant", { name });

/**
 * @param {Game} game
 * @param {{games: number, nodes: number}} size
 * @param {AbortSignal} signal
 * @param {(line: BalanceLine) => void} onLine
 */
export const runBalance = ({ name, files }, size, signal, onLine) =>
  stream("balance", { game: name, files, ...size }, signal, onLine);
