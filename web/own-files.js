// The variant files of the game that this tab is busy with. Requests that name a game take them along, so that a new
// game or a position has the same rules, though the game is a draft or its file has changed since.

const KEY = "own files";

/** @type {OwnFile[]} */
let files = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

/** @param {OwnFile[]} wanted none, to mean the games of the gallery again */
export function useFiles(wanted) {
  files = wanted;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(files));
  } catch {
    // Only the position editor needs them after a reload.
    sessionStorage.removeItem(KEY);
  }
}

/** @type {(fields: object) => object} */
export const withFiles = (fields) => (files.length > 0 ? { ...fields, files } : fields);
