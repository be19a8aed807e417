// What the server sends and takes. Only the type checker reads this file.

type Point = [number, number];

interface Listing {
  name: string;
  title: string;
  aliases: string[];
  summary: string;
  own: boolean;
  family: string;
  keywords: string[];
  /** Its place among the most played. */
  rank: number | null;
}

interface Cell {
  name: string;
  file: string;
  rank: number;
  level: number;
  shade: number;
  /** x is to the first seat's right, and y away from it. */
  corners: Point[];
  /** Lines part the cells of different blocks. */
  block: string | null;
  landmark: boolean;
}

interface Leap {
  x: number;
  y: number;
  rides: boolean;
}

interface Piece {
  letter: string;
  /** The letter, after a + for a promoted form. Men name their piece by it. */
  symbol: string;
  name: string;
  royal: boolean;
  pawn: boolean;
  /** The well-known piece that moves as it does. */
  likeness: string | null;
  /** Only on a flat board of squares. */
  leaps: Leap[] | null;
  facings: number;
  rays: { angle: number; range: number }[];
}

interface Game {
  name: string;
  title: string;
  summary: string;
  cells: Cell[];
  seats: { name: string; side: number }[];
  pieces: Piece[];
  boards: number;
  hands: boolean;
  tradition: "western" | "shogi" | "xiangqi" | "janggi" | "stones";
  /** By the names of the cells that they join. */
  lattice: { lines: string[][]; river: string[] } | null;
  wallName: string | null;
  secrets: "none" | "array" | "men";
  /** The game of a picture has none. */
  rules: Rulebook | null;
}

interface Man {
  army: string;
  piece: string;
  facing?: number;
  marks?: string[];
}
interface ManInPlay extends Man {
  /** The seat that has taken it over. */
  commander?: string;
}
interface Token {
  army: string;
  flipped: boolean;
}
interface Die {
  face: number;
  piece: string | null;
  state?: "open" | "played" | "unplayable";
}

interface Position {
  men: (ManInPlay & { cell: string; board: number })[];
  hands: Man[];
  tokens: (Token & { cell: string })[];
  walls: string[];
  dice: Die[];
  proposals: { state: string; step: string; cells: string[] }[];
  /** A man that waits to be put back. */
  victim?: Man;
  remarks: string[][];
  fen: string;
}

/** A spot is a cell's name, or `White@N` for a man in hand. */
interface Gesture {
  step: string;
  label: string;
  clicks: string[];
  man?: Man;
  token?: Token;
  /** What to ask if other gestures have the same clicks. */
  question?: string;
  /** What a man does that stays where it is, such as "turn". */
  handle?: string;
  cost?: Cost;
}

/** What a step gives up: some of the mover's own men, or else something that it has only once. */
interface Cost {
  text: string;
  men: string[];
}

interface Turn {
  start: number;
  /** A set-up has none. */
  number: number | null;
  seat: number;
  steps: string[];
  umpire: string | null;
  comments: string[];
  variations: Variation[];
}

/** What one seat has done in one go. */
interface ToldTurn {
  start: number;
  seat: number;
  dice: Die[];
  sentences: string[];
  /** It is the person's own, and other turns have followed. */
  old: boolean;
}

interface CellMark {
  cell: string;
  mark: "moved" | "removed" | "arrived" | "changed";
}

interface Variation {
  line: number;
  turns: Turn[];
}

/** A row of a list of games. */
interface Entry {
  id: string;
  title: string | null;
  event: string | null;
  names: string[];
  result: string | null;
  moveNumber: number | null;
  /** How many it has, if it is itself a list. */
  games: number | null;
  fault: string | null;
  /** In seconds since 1970. */
  changed: number | null;
}

/** A seat without a skill level is a person's. */
interface Players {
  skills: (number | null)[];
  seconds: number;
}

interface Scene {
  version: number;
  /** The main line is 0. */
  line: number;
  at: number;
  played: number;
  position: Position;
  gestures: Gesture[];
  prompt: string | null;
  /** What has happened since the person's last turn: in words, as the cells of each step, and on other cells. */
  story: ToldTurn[];
  lastTurn: string[][];
  marks: CellMark[];
  turns: Turn[];
  seat: number;
  turn: { made: number; length: number; placing: boolean };
  situation: string;
  result: string | null;
  /** The seat whose view this is, while men are hidden. */
  viewer: number | null;
  resigner: number | null;
  news: string | null;
  failedTries: string[];
  players: Players;
  names: (string | null)[];
  clocks: { seconds: number[]; running: number | null } | null;
  engineDue: boolean;
  /** None can be made while men are hidden. */
  comment: string | null;
  canUndo: boolean;
  saveFault: string | null;
  refusal?: string | null;
}

interface Link {
  game?: string;
  fen?: string;
  moves?: string;
}

interface Setup extends Link {
  pgn?: string;
  players?: Players;
  clock?: { seconds: number; increment: number };
}

type Action =
  | { play: string }
  | { pick: string[] }
  | { visit: number }
  | { comment: string }
  | { seat: Players }
  | "takeBack"
  | "resign"
  | "promote"
  | "delete"
  | "undo";
