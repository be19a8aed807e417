// What the service sends and takes for the game editor. Only the type checker reads this file.

/** A user's variant file. */
interface OwnFile {
  name: string;
  text: string;
}

interface Game {
  /** The user's files that it rests on. */
  files: OwnFile[];
}

interface VariantSource {
  text: string;
  /** The file in the data folder, unless the text is a copy of another game. */
  saved: string | null;
}

interface VariantFault {
  /** From 1. A fault in another file has none. */
  line: number | null;
  message: string;
}

interface SoundVariant {
  game: Game;
  scene: Scene;
  /** Those of the tried steps that are legal. */
  steps: string[];
}

type VariantTrial = SoundVariant | { fault: VariantFault };

interface VariantSaving {
  name: string;
  path: string;
  /** The text of a file that is in the way, in which case nothing was written. */
  obstacle: string | null;
}

/** Its ends are places on a scale from 0 to 1. */
interface BalanceBar {
  label: string;
  caption: string;
  ends: [number, number];
  interval: [number, number] | null;
}

interface BalanceFindings {
  verdict: string;
  remarks: string[];
  charts: { title: string; bars: BalanceBar[] }[];
}

interface BalanceLine {
  played: number;
  findings: BalanceFindings | null;
}
