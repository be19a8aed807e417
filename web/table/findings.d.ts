// What the server sends for the analysis and the review.

/** A step that is proposed. */
interface AdvisedStep {
  cells: string[];
  /** The man that a drop or a promotion puts on the last cell. */
  man?: Man;
}
