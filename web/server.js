// The page's requests and jobs, by their names in `src/service`. One that fails throws the service's own words.
// `ask` gives a request's reply. `stream` hands over each line of a job, and aborting it stops the job.

import { withFiles } from "./own-files.js";
import { ask, stream } from "./transport.js";

export { takeKey } from "./transport.js";

/** @type {() => Promise<Listing[]>} */
export const fetchListings = () => ask("games");

/** @type {() => Promise<string[]>} */
export const fetchVariantFaults = () => ask("variantFaults");

/** @type {(name: string) => Promise<Game>} */
export const fetchGame = (name) => ask("game", withFiles({ name }));

/** @type {(name: string) => Promise<{game: Game, position: Position}>} */
export const fetchPicture = (name) => ask("picture", { name });

/** @type {(name: string) => Promise<Addition[]>} */
export const fetchAdditions = (name) => ask("additions", withFiles({ name }));

/** @type {() => Promise<Entry[]>} */
export const fetchKeptGames = () => ask("kept");

/** @type {(id: string) => Promise<void>} */
export const removeKept = (id) => ask("remove", { id });

/** @type {(id: string) => Promise<Entry[]>} */
export const fetchList = (id) => ask("list", { id });

/** @type {(id: string) => Promise<string>} */
export const fetchListPgn = (id) => ask("listPgn", { id });

/** @type {(diagram: Diagram) => Promise<OpenedDiagram>} */
export const openDiagram = (diagram) => ask("openDiagram", withFiles(diagram));

/** @type {(diagram: Diagram, sketch: Sketch) => Promise<Draft>} */
export const applyEdit = (diagram, sketch) => ask("editDiagram", { diagram: withFiles(diagram), sketch });

/** @type {(diagram: Diagram, steps: SolutionSteps) => Promise<Preview>} */
export const previewLine = (diagram, steps) => ask("previewLine", { diagram: withFiles(diagram), steps });

/** @type {(problem: Problem, signal: AbortSignal, onSolution: (solution: Solution) => void) => Promise<void>} */
export const solveProblem = (problem, signal, onSolution) =>
  stream("solve", { ...problem, diagram: withFiles(problem.diagram) }, signal, onSolution);

/**
 * Opens a game or a list of games, and goes to it.
 * @param {Setup} setup
 */
export async function openTable(setup, { replace = false, isAnalysed = false } = {}) {
  const { id, isList, warnings } = await ask("open", withFiles(setup));
  const address = `${location.pathname}#${isList ? `list/${id}` : id}`;
  history[replace ? "replaceState" : "pushState"]({ warnings, isAnalysed }, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** A game that the service holds. */
export class RemoteTable {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    /** Names it in the browser's storage. */
    this.path = `tables/${id}`;
  }

  /** @returns {Promise<Game>} */
  game() {
    return ask("tableGame", { table: this.id });
  }

  /**
   * @param {number} [at] after so many steps, and otherwise now
   * @returns {Promise<Scene>}
   */
  scene(at) {
    return ask("scene", { table: this.id, at });
  }

  /**
   * @param {Action} action
   * @param {number} version
   * @param {number} [at] the steps before the position that it is meant for, and otherwise all
   * @returns {Promise<Scene>}
   */
  act(action, version, at) {
    return ask("act", { table: this.id, action, version, at });
  }

  /**
   * @param {number} at
   * @returns {Promise<Link>}
   */
  link(at) {
    return ask("link", { table: this.id, at });
  }

  /** @returns {Promise<string>} */
  pgn() {
    return ask("pgn", { table: this.id });
  }

  /**
   * There is no scene if something else has stopped the search.
   * @param {AbortSignal} signal
   * @returns {Promise<Scene | undefined>}
   */
  engineTurn(signal) {
    return new Promise((resolve, reject) =>
      stream("turn", { table: this.id }, signal, resolve).then(() => resolve(undefined), reject),
    );
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   * @param {(findings: Findings) => void} onFindings
   */
  analyse(at, signal, onFindings) {
    return stream("analysis", { table: this.id, at }, signal, onFindings);
  }

  /** @returns {Promise<GameReview>} */
  review() {
    return ask("review", { table: this.id });
  }

  /**
   * Hands over each turn that the review lacks. It is kept only by {@link keepJudged}.
   * @param {AbortSignal} signal
   * @param {(turn: JudgedTurn) => void} onTurn
   */
  judge(signal, onTurn) {
    return stream("judge", { table: this.id }, signal, onTurn);
  }

  /**
   * @param {JudgedTurn} turn
   * @returns {Promise<GameReview>}
   */
  keepJudged(turn) {
    return ask("keepJudged", { table: this.id, turn });
  }
}
