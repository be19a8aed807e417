// How what has been typed is compared with a text.

/** Case, accents and punctuation do not count in a search. @param {string} text */
export const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\p{P}]/gu, "")
    .toLowerCase();

/**
 * Both are `plain`.
 * @param {string} text
 * @param {string} search
 */
export const hasAllWords = (text, search) => search.split(/\s+/).every((word) => text.includes(word));
