// What has been typed and not saved. The browser keeps a draft for each game that it began from.

const PREFIX = "draft of ";

/**
 * @typedef {object} VariantDraft
 * @property {string} origin the game that it began from, which is empty for the template
 * @property {string} text
 * @property {string | null} saved the file that it began from, as it then was
 * @property {string} name that of its game, when it last compiled
 * @property {number} changed in milliseconds since 1970
 */

/** @param {string} origin */
export const keyOf = (origin) => PREFIX + origin;

/**
 * @param {string} origin
 * @returns {VariantDraft | undefined}
 */
export function draftOf(origin) {
  try {
    const draft = JSON.parse(localStorage.getItem(keyOf(origin)) ?? "null");
    return typeof draft?.text === "string" ? draft : undefined;
  } catch {
    // Other pages of this address share the storage.
    return undefined;
  }
}

/** From the last changed. */
export function allDrafts() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => draftOf(key.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.changed - a.changed);
}

/**
 * Throws if the browser's storage is full or switched off.
 * @param {Omit<VariantDraft, "changed">} draft
 */
export function keepDraft(draft) {
  localStorage.setItem(keyOf(draft.origin), JSON.stringify({ ...draft, changed: Date.now() }));
}

/** @param {string} origin */
export function dropDraft(origin) {
  localStorage.removeItem(keyOf(origin));
}
