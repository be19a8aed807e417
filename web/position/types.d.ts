// What the server sends and takes for the position editor and its solver.

interface Diagram {
  game: string;
  /** Fairy pieces, each as `G=grasshopper`. */
  pieces: string[];
  /** Without it, the game's start. */
  fen?: string;
}

/** A position that need not be legal. */
interface Sketch {
  men: (Required<Man> & { cell: string; board: number })[];
  hands: Man[];
  tokens: Position["tokens"];
  walls: string[];
  seat: number;
  number: number;
  /** The cells of men that stand at home, but have lost their rights. */
  moved: string[];
}

/** Such as the right to castle. It needs the men on its cells to be unmoved, and is given up with the first. */
interface Right {
  seat: number;
  label: string;
  cells: string[];
  isHeld: boolean;
}

interface Draft {
  sketch: Sketch;
  fen: string;
  rights: Right[];
  /** Why the position cannot be played. */
  fault: string | null;
  situation: string | null;
}

interface OpenedDiagram {
  game: Game;
  pieces: string[];
  palette: { marks: string[]; tokenName: string | null; fairyPieces: string[] };
  draft: Draft;
}

/** Something that can lie on a cell. */
type Thing = { kind: "man"; man: Man } | { kind: "token"; token: Token } | { kind: "wall" };

/** What a click on a cell does. */
type Tool = Thing | { kind: "move" } | { kind: "erase" } | { kind: "turn" } | { kind: "mark"; mark: string };

/** A cell of one of the boards. */
interface Spot {
  cell: string;
  board: number;
}

interface Problem {
  diagram: Diagram;
  stipulation: string;
  withPlay: boolean;
}

/** From the diagram on. With `null` a turn goes by. */
type SolutionSteps = (string | null)[];

interface Solution {
  summary: string;
  /** Each is a row of words. Those with steps are moves. */
  lines: { text: string; steps?: SolutionSteps }[][];
  lacksPlay: boolean;
}

interface Preview {
  position: Position;
  lastTurn: string[][];
}
