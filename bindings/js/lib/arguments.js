// Checks of what callers pass. WebAssembly would take any value for a string, and wrap any number.

const MAX_UINT32 = 2 ** 32 - 1;
const MAX_SEED = 2n ** 64n - 1n;

/**
 * @param {string} name
 * @param {unknown} value
 */
export function text(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, and not ${String(value)}`);
  return value;
}

/** @type {(name: string, value: unknown) => string | undefined} */
export const optionalText = (name, value) => (value === undefined || value === null ? undefined : text(name, value));

/**
 * @param {string} name
 * @param {unknown} value
 */
export function count(name, value, max = MAX_UINT32) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, and not ${String(value)}`);
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  throw new RangeError(`${name} must be a whole number that is not negative or huge, and not ${value}`);
}

/** @param {number | bigint | null | undefined} seed */
export function seedOf(seed) {
  if (seed === undefined || seed === null) return undefined;
  if (typeof seed !== "bigint") return BigInt(count("seed", seed, Number.MAX_SAFE_INTEGER));
  if (seed < 0n || seed > MAX_SEED) throw new RangeError(`seed must fit 64 bits without a sign, and not ${seed}`);
  return seed;
}

/**
 * The limits as JSON. A misspelt one is an error, since the work would otherwise go on without it.
 * @param {Record<string, unknown>} limits
 * @param {string[]} known
 */
export function limitsAsJson(limits, known) {
  /** @type {Record<string, number>} */
  const checked = {};
  for (const [name, value] of Object.entries(limits)) {
    if (!known.includes(name)) throw new TypeError(`${name} is no option here; the limits are ${known.join(", ")}`);
    if (value === undefined || value === null) continue;
    if (name === "time") checked.time = seconds(value);
    else checked[name] = count(name, value, name === "nodes" ? Number.MAX_SAFE_INTEGER : MAX_UINT32);
  }
  return JSON.stringify(checked);
}

/**
 * JSON has no infinity.
 * @param {unknown} time
 */
function seconds(time) {
  if (typeof time === "number" && time >= 0) return Math.min(time, MAX_UINT32);
  throw new RangeError(`time must be 0 seconds or more, and not ${String(time)}`);
}
