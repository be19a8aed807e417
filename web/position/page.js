// The position editor. An edit shows at once, and the server then gives its FEN and says whether it can be played.

import { Board } from "../board/board.js";
import { find, html } from "../dom.js";
import { applyEdit, openDiagram } from "../server.js";
import { addressOf } from "./address.js";
import { Fields } from "./fields.js";
import { Form } from "./form.js";
import { watchKeyboard, watchPointer } from "./input.js";
import { Palette } from "./palette.js";
import { clicked, emptied, relocated, thingOn, withoutPiece } from "./sketch.js";
import { Solver } from "./solver.js";

const BOARD_HELP =
  "Board. The arrow keys go from cell to cell, and Enter uses the chosen tool. " +
  "A piece's letter places a man, and Delete removes it.";

export class PositionPage {
  frame = html("div", { id: "position-board", tabindex: 0, role: "application", "aria-label": BOARD_HELP });
  palette = new Palette(() => this.#pick(undefined));

  #fields = new Fields(this);
  #form = new Form(this, this.#fields.element);

  /** The diagrams before this one. @type {Diagram[]} */
  #undos = [];

  /** The fairy pieces that a person has asked for. Others last only while a typed FEN has their letters. */
  #givenPieces;

  /** The cell whose man a second click moves. @type {string | undefined} */
  #picked;

  #isPreviewing = false;

  /** Nothing is to last of the diagram, not even what only its FEN shows, such as the checks that have been given. */
  #isCleared = false;

  /** Requests go one at a time, so that their answers come in order. */
  #queue = Promise.resolve();

  /**
   * @param {OpenedDiagram} opened
   * @param {{diagram: Diagram, stipulation?: string, front: number}} address
   * @param {AbortSignal} signal ends the visit
   */
  constructor(opened, { diagram, stipulation, front }, signal) {
    this.opened = opened;
    this.signal = signal;
    this.sketch = opened.draft.sketch;
    /** The last that the server has confirmed. @type {Diagram} */
    this.diagram = { game: diagram.game, pieces: opened.pieces, fen: opened.draft.fen };
    this.#givenPieces = diagram.pieces;
    this.front = front in opened.game.seats ? front : 0;
    this.solver = new Solver(this);
    this.solver.stipulation.value = stipulation ?? "";

    const cursorWords = html("p", { class: "unseen", "aria-live": "polite" });
    const side = html("div", { id: "position-side" }, this.#form.element, this.solver.element);
    find("#position").replaceChildren(html("div", { id: "position-stage" }, this.frame, cursorWords), side);
    const isPanelled = this.game.boards > 1 || this.game.cells.some(({ level }) => level > 1);
    find("#position").classList.toggle("panelled", isPanelled);
    this.board = this.#newBoard();
    this.#furnish();
    this.#confirm(opened.draft);

    watchPointer(this);
    watchKeyboard(this, cursorWords);
    addEventListener("resize", () => this.#fit(), { signal });
    if (stipulation !== undefined) this.solver.stipulation.focus();
  }

  get game() {
    return this.opened.game;
  }

  /** @param {(sketch: Sketch) => Sketch} change */
  edit(change) {
    const sketch = change(this.sketch);
    if (JSON.stringify(sketch) === JSON.stringify(this.sketch)) return;
    this.sketch = sketch;
    this.#picked = undefined;
    this.solver.reset();
    this.#draw();
    this.#request(async () => {
      if (this.sketch !== sketch) return;
      const { game, pieces } = this.diagram;
      const draft = await applyEdit(this.#isCleared ? { game, pieces } : this.diagram, sketch);
      if (this.sketch !== sketch) return;
      this.#givenPieces = pieces;
      this.#remember(draft.fen, pieces);
      this.#confirm(draft);
    });
  }

  /** @param {Spot} spot */
  click(spot) {
    const { tool } = this.palette;
    if (tool.kind !== "move") return this.edit((sketch) => clicked(this.game, sketch, tool, spot));
    const from = this.#picked;
    this.#pick(!from && thingOn(this.sketch, spot.cell) ? spot.cell : undefined);
    const man = this.sketch.men.find(({ cell }) => cell === from);
    const isOtherPlace = from !== spot.cell || (man !== undefined && man.board !== spot.board);
    if (from && isOtherPlace) this.edit((sketch) => relocated(sketch, from, spot));
  }

  /** @param {string} piece */
  async addPiece(piece) {
    const letter = piece.trim().charAt(0).toUpperCase();
    const others = this.diagram.pieces.filter((other) => !other.startsWith(letter));
    await this.#open((diagram) => ({ ...diagram, pieces: [...others, piece] }));
    this.palette.focusOn(letter);
  }

  /** @param {string} piece */
  removePiece(piece) {
    const [letter] = piece.split("=");
    this.edit((sketch) => withoutPiece(sketch, letter));
    this.#open((diagram) => ({ ...diagram, pieces: diagram.pieces.filter((other) => other !== piece) }));
  }

  /** Waits until the server has seen every edit. */
  async settledDiagram() {
    await this.#request(async () => this.#writeAddress());
    return this.diagram;
  }

  /** @param {Preview} preview */
  showPreview({ position, lastTurn }) {
    this.#pick(undefined);
    this.#isPreviewing = true;
    this.frame.classList.add("previewing");
    this.board.showPosition(position, lastTurn);
    this.#fields.show(this.sketch, position.hands);
  }

  /** Shows the diagram, and returns whether a line of the solution was shown instead. */
  endPreview() {
    const wasPreviewing = this.#isPreviewing;
    if (wasPreviewing) this.#draw();
    return wasPreviewing;
  }

  restart() {
    this.#open((diagram) => ({ ...diagram, fen: undefined }));
  }

  clear() {
    this.#isCleared = true;
    this.edit(emptied);
  }

  /** @param {() => Promise<void>} work */
  #request(work) {
    this.#queue = this.#queue.then(work).catch((error) => this.#form.showError(error));
    return this.#queue;
  }

  /** @param {(diagram: Diagram) => Diagram} change */
  #open(change) {
    return this.#request(async () => {
      const opened = await openDiagram(change(this.diagram));
      this.#givenPieces = opened.pieces;
      this.#remember(opened.draft.fen, opened.pieces);
      this.#adopt(opened);
    });
  }

  undo() {
    this.#request(async () => {
      const earlier = this.#undos.pop();
      if (!earlier) return;
      this.diagram = earlier;
      this.#givenPieces = earlier.pieces;
      this.#adopt(await openDiagram(earlier));
    });
  }

  /**
   * The text stays as it is typed. While it is no FEN, the board keeps the last that was one.
   * @param {string} fen
   */
  readTyped(fen) {
    this.#request(async () => {
      if (this.#form.fen.value !== fen) return;
      const opened = await openDiagram({ game: this.diagram.game, pieces: this.#givenPieces, fen });
      if (this.#form.fen.value !== fen) return;
      this.#remember(opened.draft.fen, opened.pieces);
      this.#adopt(opened, fen);
    });
  }

  /**
   * @param {string} fen
   * @param {string[]} pieces
   */
  #remember(fen, pieces) {
    const diagram = { ...this.diagram, fen, pieces };
    if (JSON.stringify(diagram) !== JSON.stringify(this.diagram)) this.#undos.push(this.diagram);
    this.diagram = diagram;
  }

  /**
   * @param {OpenedDiagram} opened
   * @param {string} [typed]
   */
  #adopt(opened, typed) {
    this.opened = opened;
    this.sketch = opened.draft.sketch;
    this.solver.reset();
    this.board = this.#newBoard();
    this.#furnish();
    this.#confirm(opened.draft, typed);
  }

  /** @param {Draft} draft */
  #confirm(draft, fen = draft.fen) {
    this.sketch = draft.sketch;
    this.#isCleared = false;
    this.#form.show({ ...draft, fen }, this.#undos.length > 0);
    this.#fields.showRights(this.game, draft.rights);
    this.#draw();
    this.#writeAddress();
  }

  #writeAddress() {
    if (this.signal.aborted) return;
    const stipulation = this.solver.stipulation.value || undefined;
    history.replaceState(null, "", addressOf(this.diagram, { stipulation, front: this.front }));
  }

  #newBoard() {
    const { width, height } = this.frame.getBoundingClientRect();
    const shape = Math.max(1, width) / Math.max(1, height);
    return new Board(this.game, { front: this.front, shape, hasLabels: true });
  }

  #furnish() {
    this.palette.fill(this.opened, this.front);
    this.#fields.fill(this.opened);
  }

  #fit() {
    const board = this.#newBoard();
    if (board.layout.width === this.board.layout.width) return;
    this.board = board;
    this.#draw();
  }

  flip() {
    this.front = (this.front + 1) % this.game.seats.length;
    this.board = this.#newBoard();
    this.#furnish();
    this.#draw();
    this.#writeAddress();
  }

  /** @param {string | undefined} cell */
  #pick(cell) {
    this.#picked = cell;
    this.board.showOffers(cell, [], []);
  }

  #draw() {
    this.#isPreviewing = false;
    this.frame.classList.remove("previewing");
    this.solver.unmark();
    if (!this.frame.contains(this.board.element)) this.frame.replaceChildren(this.board.element);
    this.board.showPosition({ ...this.sketch, proposals: [] }, []);
    this.board.showOffers(this.#picked, [], []);
    this.#fields.show(this.sketch);
  }
}
