// A game's rules in words and pictures, and the rules that can be added to it.

type MarkKind = "moveOrCapture" | "move" | "capture" | "shot" | "firstMove" | "blocked";

/** Cells go by their names. */
interface MoveDiagram {
  caption: string | null;
  cells: string[];
  /** The first is the one whose moves are shown. */
  figures: { cell: string; piece: string; facing: number }[];
  /** `onward` says that a slide goes on from there, out of the picture. */
  marks: { cell: string; kind: MarkKind; onward: boolean }[];
  /** Men of any kind and side. */
  obstacles: string[];
  zone: string[];
}

interface PieceRules {
  piece: string;
  /** The seat that it is drawn for. */
  seat: number;
  /** It is as in chess. */
  orthodox: boolean;
  text: string;
  diagrams: MoveDiagram[];
}

interface Rulebook {
  /** A game with secrets shows none. */
  start: Position | null;
  differences: string[];
  pieces: PieceRules[];
  details: string[];
  houseRules: string[];
}

interface Addition {
  name: string;
  title: string;
  summary: string;
  added: boolean;
  /** Why it cannot be added. */
  clash: string | null;
}
