// What the server sends for the analysis and the review.

/** A step that is proposed. */
interface AdvisedStep {
  cells: string[];
  /** The man that a drop or a promotion puts on the last cell. */
  man?: Man;
}

interface Findings {
  depth: number;
  nodes: number;
  seat: number;
  score: string;
  share: number;
  lines: AnalysedLine[];
}

interface AnalysedLine {
  score: string;
  /** How much less of the point it gives than the best line. */
  loss: number;
  turns: string[];
  /** Its first turn, as it is drawn and as it is typed. Nobody can play a turn that begins with a roll. */
  advice: AdvisedStep[];
  play: string | null;
}

interface JudgedTurn {
  start: number;
  end: number;
  seat: number;
  label: string;
  /** The first side's, or with three sides the mover's. */
  score: string;
  /** The part of the point that the mover's side can expect after it, and how much more it could have had. */
  share: number;
  loss: number;
  verdict: { mark: string; better: string; play: string; line: string; advice: AdvisedStep[] } | null;
}

interface GameReview {
  turns: JudgedTurn[];
  total: number;
}
