import { optionalText, seedOf, text } from "./arguments.js";
import * as core from "./core.js";
import * as searches from "./searches.js";
import { rulesOf, variantWith } from "./variant.js";

/** @import { Man, News, Outcome, SearchOptions, SolverOptions, Step, Token } from "./records.js" */
/** @import { Variant } from "./variant.js" */

/**
 * A game in progress. A step is one decision, such as a move, a drop or a roll. A turn is all that one seat plays in one
 * go, and is written with commas. Bad input throws an Error with its cause, and leaves the game as it was.
 */
export class Game {
  #game;
  /** @type {Variant | undefined} */
  #variant;

  /**
   * @param {string | Variant} [variant] a game's name or alias, a combination such as "circe+grid", or a Variant
   * @param {string | {fen?: string, seed?: number | bigint} | null} [start] a FEN, or a FEN and a seed
   */
  constructor(variant = "chess", start) {
    this.#game = startOf(variant);
    const { fen, seed } = typeof start === "object" ? (start ?? {}) : { fen: start, seed: undefined };
    if (fen !== undefined && fen !== null) this.setFen(fen);
    this.setSeed(seed);
  }

  /**
   * The first game of a text in PGN, at its end. Its tags, comments and variations are kept for `pgn`.
   * @param {string} pgn
   * @param {string | Variant} [variant] for a game without a Variant tag, or one of a user's files
   */
  static fromPgn(pgn, variant = "chess") {
    return gameWith(rulesOf(variant).firstGameIn(text("the PGN", pgn)));
  }

  /** The game that `save` has written, in any language. @param {string} saved */
  static restore(saved) {
    return gameWith(core.Game.restore(text("the saved game", saved)));
  }

  /** All that the game holds as JSON: its variant's files, history, tags and seed. */
  save() {
    return this.#game.save();
  }

  /** A game that goes on by itself, with the same history. */
  clone() {
    return gameWith(this.#game.copy());
  }

  /** Gives its memory back at once, for a loop that makes many games and never yields to the garbage collector. */
  free() {
    this.#game.free();
  }

  /** The rules that it is played by. @returns {Variant} */
  get variant() {
    return (this.#variant ??= variantWith(this.#game.variant()));
  }

  /** The seat that makes the next step or rolls, such as "White". */
  turn() {
    return this.#game.turn();
  }

  /** How many moves the present turn still has, unless a rule ends it sooner. */
  movesLeft() {
    return this.#game.movesLeft();
  }

  moveNumber() {
    return this.#game.moveNumber();
  }

  fen() {
    return this.#game.fen();
  }

  /** Starts afresh from a FEN. Rights that cannot exist are dropped. @param {string} fen */
  setFen(fen) {
    this.#game.setFen(text("the FEN", fen));
  }

  /** The men on the board, in the order of their cells. @returns {Man[]} */
  men() {
    return JSON.parse(this.#game.men());
  }

  /**
   * @param {string} cell
   * @returns {Man | null}
   */
  manAt(cell) {
    return JSON.parse(this.#game.manAt(text("the cell", cell)));
  }

  /** A symbol for each man that a seat has in hand. @param {string} seat */
  hand(seat) {
    return this.#game.hand(text("the seat", seat));
  }

  /** The cells that a wall or the duck blocks. */
  walls() {
    return this.#game.walls();
  }

  /** The discs that lie under the men, such as chakras. @returns {Token[]} */
  tokens() {
    return JSON.parse(this.#game.tokens());
  }

  /** The legal steps in coordinates. In a view they are what the seat can try. @returns {string[]} */
  steps() {
    return JSON.parse(this.#game.steps());
  }

  /** The same steps in the same order, with their SAN and their cells. @returns {Step[]} */
  stepDetails() {
    return JSON.parse(this.#game.stepDetails());
  }

  /** Steps from this position in SAN, without playing them. @param {string} steps */
  san(steps) {
    return this.#game.san(text("the steps", steps));
  }

  /** Plays steps that are separated by spaces or commas, as coordinates or in SAN. @param {string} steps */
  play(steps) {
    this.#game.play(text("the steps", steps));
  }

  /** Takes back the last step, if there is one, and returns it. */
  undo() {
    return this.#game.undo() ?? null;
  }

  /** The same for the last turn with its roll, or for as much of the present one as has been played. */
  undoTurn() {
    return this.#game.undoTurn() ?? null;
  }

  /**
   * The steps that have been played, in coordinates or in SAN.
   * @param {{san?: boolean}} [options]
   * @returns {string[]}
   */
  history({ san = false } = {}) {
    return JSON.parse(this.#game.history(san));
  }

  /** Whether the seat whose turn it is stands in check. */
  isCheck() {
    return this.#game.isCheck();
  }

  isGameOver() {
    return this.result() !== null;
  }

  /** Such as "1-0 {checkmate}", or null while the game goes on. */
  result() {
    return this.#game.result() ?? null;
  }

  /** The same in its parts. @returns {Outcome | null} */
  outcome() {
    return JSON.parse(this.#game.outcome());
  }

  /**
   * With a seed, rolls, shuffles and the engine's random choices depend only on it and on the number of steps played.
   * @param {number | bigint | null} [seed]
   */
  setSeed(seed) {
    this.#game.setSeed(seedOf(seed));
  }

  isRollDue() {
    return this.#game.isRollDue();
  }

  /** The probability of each roll, if one is due. @returns {Record<string, number>} */
  chances() {
    return Object.fromEntries(JSON.parse(this.#game.chances()));
  }

  /** Rolls the dice, plays the roll and returns it. To choose the roll, play it. */
  roll() {
    return this.#game.roll();
  }

  /** Starts afresh from a random array, in a game such as chess960. */
  shuffle() {
    this.#game.shuffle();
  }

  /**
   * The game as a seat knows it. A Game is otherwise the umpire's, and shows everything. While men are hidden, a view
   * can be read, drawn, saved and searched, but not played in. Otherwise it is a copy.
   * @param {string} seat
   */
  view(seat) {
    return gameWith(this.#game.view(text("the seat", seat)));
  }

  /** Puts a step to the umpire, who plays it if it is legal, and says whether it was. @param {string} step */
  tryStep(step) {
    return this.#game.tryStep(text("the step", step));
  }

  /** The tries that the umpire has refused since the last step. */
  refused() {
    return this.#game.refused();
  }

  /** What the umpire has said after each step. @returns {News[]} */
  news() {
    return JSON.parse(this.#game.news());
  }

  pgn() {
    return this.#game.pgn();
  }

  /** A copy of the tags that its PGN has. @returns {Record<string, string>} */
  tags() {
    return JSON.parse(this.#game.tags());
  }

  /**
   * A Result, as for a resignation, holds until a step is played or taken back.
   * @param {string} name
   * @param {string} value
   */
  setTag(name, value) {
    this.#game.setTag(text("the tag's name", name), text("the tag's value", value));
  }

  /** The position as an SVG picture. @param {string} [front] the seat at the bottom */
  svg(front) {
    return this.#game.svg(optionalText("the seat", front));
  }

  /** The position as a diagram in text. */
  ascii() {
    return this.#game.ascii();
  }

  /**
   * What the engine would play, or null if the game is over. If a roll is due, the turn begins with one. The search
   * runs in a worker, and uses only what the seat knows.
   * @param {SearchOptions} [options]
   * @returns {Promise<string | null>}
   */
  async bestTurn(options = {}) {
    if (!this.isRollDue()) return (await this.analyse(options)).turn;

    const rolled = this.clone();
    const roll = rolled.roll();
    const isTurnLost = rolled.isRollDue() || rolled.turn() !== this.turn();
    const moves = isTurnLost ? null : await rolled.bestTurn(options);
    rolled.free();
    return moves === null ? roll : `${roll},${moves}`;
  }

  /** The score and the best lines. @param {SearchOptions} [options] */
  analyse(options = {}) {
    return searches.analyse(this.save(), options);
  }

  /**
   * @param {string} stipulation such as "#2", "h#2.5", "s#3" or "ser-h#7"
   * @param {SolverOptions} [options]
   */
  solve(stipulation, options = {}) {
    return searches.solve(this.save(), stipulation, options);
  }

  /** Looks for a forced win of any length, for any side. @param {SolverOptions} [options] */
  prove(options = {}) {
    return searches.prove(this.save(), options);
  }

  /**
   * The number of ways to play `depth` steps.
   * @param {number} depth
   * @param {{signal?: AbortSignal}} [options]
   */
  perft(depth, options = {}) {
    return searches.perft(this.save(), depth, options);
  }
}

/**
 * The games of a text in PGN, each at its end.
 * @param {string} pgn
 * @param {string | Variant} [variant] for games without a Variant tag, or those of a user's files
 */
export function readPgn(pgn, variant = "chess") {
  return rulesOf(variant).readPgn(text("the PGN", pgn)).map(gameWith);
}

/** @type {(game: core.Game) => Game} */
const gameWith = (game) => new Game(/** @type {any} */ (game));

/** @param {string | Variant | core.Game} variant */
function startOf(variant) {
  if (variant instanceof core.Game) return variant;
  return typeof variant === "string" ? core.Game.named(variant) : rulesOf(variant).start();
}
