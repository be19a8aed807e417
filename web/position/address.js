// The position editor keeps all that it holds in the address, so that a reload loses nothing and a link opens it.

export const POSITION_PLACE = "position";

/**
 * @param {Diagram} diagram
 * @param {{stipulation?: string, front?: number}} view With a stipulation, even an empty one, it opens at the solver.
 */
export function addressOf({ game, fen, pieces }, { stipulation, front } = {}) {
  const fields = new URLSearchParams({ game });
  if (fen !== undefined) fields.set("fen", fen);
  for (const piece of pieces) fields.append("piece", piece);
  if (stipulation !== undefined) fields.set("stipulation", stipulation);
  if (front) fields.set("front", String(front));
  return `#${POSITION_PLACE}/${fields}`;
}

/** @param {string} hash */
export function readAddress(hash) {
  const fields = new URLSearchParams(hash.slice(`#${POSITION_PLACE}/`.length));
  /** @type {Diagram} */
  const diagram = {
    game: fields.get("game") ?? "chess",
    fen: fields.get("fen") ?? undefined,
    pieces: fields.getAll("piece"),
  };
  return { diagram, stipulation: fields.get("stipulation") ?? undefined, front: Number(fields.get("front")) };
}
