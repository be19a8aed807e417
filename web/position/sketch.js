// What a person can do to a sketch. Each edit returns a new one.

/** @type {(sketch: Sketch, cell: string) => Sketch["men"][0] | undefined} */
const manOn = (sketch, cell) => sketch.men.find((man) => man.cell === cell);

/**
 * The uppermost thing on a cell.
 * @param {Sketch} sketch
 * @param {string} cell
 * @returns {Thing | undefined}
 */
export function thingOn(sketch, cell) {
  const man = manOn(sketch, cell);
  if (man) return { kind: "man", man };
  if (sketch.walls.includes(cell)) return { kind: "wall" };
  const token = sketch.tokens.find((token) => token.cell === cell);
  return token && { kind: "token", token };
}

/**
 * Without the man or the wall on a cell.
 * @type {(sketch: Sketch, cell: string) => Sketch}
 */
const vacated = (sketch, cell) => ({
  ...sketch,
  men: sketch.men.filter((man) => man.cell !== cell),
  walls: sketch.walls.filter((wall) => wall !== cell),
  moved: sketch.moved.filter((moved) => moved !== cell),
});

/** @type {(sketch: Sketch, cell: string) => Sketch} */
const withoutToken = (sketch, cell) => ({ ...sketch, tokens: sketch.tokens.filter((token) => token.cell !== cell) });

/**
 * Without the uppermost thing on a cell.
 * @type {(sketch: Sketch, cell: string) => Sketch}
 */
export const erased = (sketch, cell) =>
  thingOn(sketch, cell)?.kind === "token" ? withoutToken(sketch, cell) : vacated(sketch, cell);

/**
 * A token goes under a man. A man or a wall takes the place of the one that was there.
 * @param {Sketch} sketch
 * @param {Thing} thing
 * @param {Spot} spot
 * @returns {Sketch}
 */
export function placed(sketch, thing, { cell, board }) {
  if (thing.kind === "token") {
    return { ...sketch, tokens: [...withoutToken(sketch, cell).tokens, { ...thing.token, cell }] };
  }
  const rest = vacated(sketch, cell);
  if (thing.kind === "wall") return { ...rest, walls: [...rest.walls, cell] };
  return { ...rest, men: [...rest.men, { facing: 0, marks: [], ...thing.man, cell, board }] };
}

/** @type {(sketch: Sketch, from: string, to: Spot) => Sketch} */
export function relocated(sketch, from, to) {
  const thing = thingOn(sketch, from);
  return thing ? placed(erased(sketch, from), thing, to) : sketch;
}

/** @type {(sketch: Sketch) => Sketch} */
export const emptied = (sketch) => ({ ...sketch, men: [], hands: [], tokens: [], walls: [], moved: [], number: 1 });

/** @type {(one: Man, other: Man) => boolean} */
export const areAlike = (one, other) => one.army === other.army && one.piece === other.piece;

/**
 * With so many of a man in its army's hand.
 * @type {(sketch: Sketch, man: Man, count: number) => Sketch}
 */
export function holding(sketch, man, count) {
  const others = sketch.hands.filter((held) => !areAlike(held, man));
  return { ...sketch, hands: [...others, ...Array.from({ length: count }, () => man)] };
}

/** @type {(sketch: Sketch, right: Right, isHeld: boolean) => Sketch} */
export function withRight(sketch, { cells }, isHeld) {
  const moved = isHeld ? sketch.moved.filter((cell) => !cells.includes(cell)) : [...sketch.moved, cells[0]];
  return { ...sketch, moved };
}

/** @type {(sketch: Sketch, symbol: string) => Sketch} */
export const withoutPiece = (sketch, symbol) => ({
  ...sketch,
  men: sketch.men.filter(({ piece }) => piece !== symbol),
  hands: sketch.hands.filter(({ piece }) => piece !== symbol),
});

/** @type {(sketch: Sketch, cell: string, change: (man: Sketch["men"][0]) => Partial<Man>) => Sketch} */
const changed = (sketch, cell, change) => ({
  ...sketch,
  men: sketch.men.map((man) => (man.cell === cell ? { ...man, ...change(man) } : man)),
});

/** @type {(game: Game, sketch: Sketch, cell: string) => Sketch} */
function turned(game, sketch, cell) {
  return changed(sketch, cell, ({ piece, facing }) => {
    const facings = game.pieces.find(({ symbol }) => symbol === piece)?.facings ?? 1;
    return { facing: (facing + 1) % facings };
  });
}

/** @type {(sketch: Sketch, cell: string, mark: string) => Sketch} */
function marked(sketch, cell, mark) {
  return changed(sketch, cell, ({ marks }) => ({
    marks: marks.includes(mark) ? marks.filter((other) => other !== mark) : [...marks, mark],
  }));
}

/**
 * Placing a thing where it lies already takes it away.
 * @type {(sketch: Sketch, thing: Thing, spot: Spot) => Sketch}
 */
function toggled(sketch, thing, spot) {
  const { cell, board } = spot;
  if (thing.kind === "token") {
    const { army, flipped } = thing.token;
    const isThere = sketch.tokens.some((old) => old.cell === cell && old.army === army && old.flipped === flipped);
    return isThere ? withoutToken(sketch, cell) : placed(sketch, thing, spot);
  }
  const man = manOn(sketch, cell);
  const isThere =
    thing.kind === "wall" ? sketch.walls.includes(cell) : man?.board === board && areAlike(man, thing.man);
  return isThere ? vacated(sketch, cell) : placed(sketch, thing, spot);
}

/**
 * After a click with any tool that needs only one.
 * @type {(game: Game, sketch: Sketch, tool: Tool, spot: Spot) => Sketch}
 */
export function clicked(game, sketch, tool, spot) {
  switch (tool.kind) {
    case "move":
      return sketch;
    case "erase":
      return erased(sketch, spot.cell);
    case "turn":
      return turned(game, sketch, spot.cell);
    case "mark":
      return marked(sketch, spot.cell, tool.mark);
    default:
      return toggled(sketch, tool, spot);
  }
}
