// A game on the screen: it shows each scene that the server sends, and passes on what the person does.

import { Board } from "../board/board.js";
import { switchSet } from "../board/pieces.js";
import { capitalised, complain, find, findAs } from "../dom.js";
import { Analysis } from "./analysis.js";
import { bindCommands, enableCommands } from "./commands.js";
import { Doodles } from "./doodles.js";
import { watchKeyboard } from "./keyboard.js";
import { MoveList } from "./moves.js";
import { bindPanels } from "./panels.js";
import { Picker } from "./picker.js";
import { watchPointer } from "./pointer.js";
import { offerTakeBack } from "./prompt.js";
import { Review } from "./review.js";
import { fitStage, measureRoom } from "./room.js";
import { showRules } from "./rules.js";
import { showClocks, showSeats } from "./seats.js";
import { showStatus } from "./status.js";
import { bindStudy, showStudy } from "./study.js";
import { bindEditorLinks } from "./to-editor.js";

/** Between two turns of the engine, so that a person can follow them. */
const PAUSE_MILLISECONDS = 350;
const TICK_MILLISECONDS = 100;

const frame = find("#board");

export class TablePage {
  /** Whether the board is covered, while one person hands the screen to another. */
  isVeiled = false;

  /** The engine's turn that has been asked for. @type {AbortController | undefined} */
  #engineTurn;

  /** Requests go one at a time, so that their answers come in order. */
  #queue = Promise.resolve();

  /** The seat whose view was last uncovered. @type {number | null} */
  #unveiled = null;

  /** The action that awaits its answer, as JSON. */
  #pending = "";

  /** What the person's last action has given up. @type {Cost | undefined} */
  #lastCost;

  #shownAt = 0;
  #hasAskedForFlag = false;

  /**
   * @param {import("../server.js").RemoteTable} remote
   * @param {Game} game
   * @param {Scene} scene
   * @param {AbortSignal} signal ends the visit
   */
  constructor(remote, game, scene, signal) {
    this.remote = remote;
    this.game = game;
    this.scene = scene;
    this.signal = signal;
    find("#table").classList.toggle("panelled", game.boards > 1 || game.cells.some(({ level }) => level > 1));
    bindPanels(() => this.#fit(), signal);
    const front = Number(sessionStorage.getItem(remote.path) ?? Math.max(0, scene.players.skills.indexOf(null)));
    this.board = this.#boardFor(front);
    this.picker = new Picker(this.board, scene, () => {});
    this.moves = new MoveList(game, (line, at) =>
      line === this.scene.line ? this.goTo(() => at) : this.visit(line, at),
    );
    this.analysis = new Analysis(this, signal);
    this.review = new Review(this);
    this.doodles = new Doodles(this);
    showRules(game);
    bindCommands(this);
    bindStudy(this);
    bindEditorLinks(this);
    watchPointer(() => this.picker, signal);
    watchKeyboard(() => this.picker, signal);
    const ticker = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    addEventListener("resize", () => this.#fit(), { signal });
    // Another tab may have played meanwhile.
    addEventListener("focus", () => this.#refresh(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticker);
      this.#engineTurn?.abort();
    });
    this.#show(scene);
    this.#fit();
  }

  /**
   * @param {Action} action
   * @param {boolean} isDragged the man is at its target already
   * @param {number} [at] the steps before the position that it is meant for
   */
  act(action, isDragged = false, at = this.scene.at < this.scene.played ? this.scene.at : undefined) {
    const { version } = this.scene;
    const wanted = JSON.stringify([action, version, at]);
    // A key or a button that is pressed twice is meant once.
    if (wanted === this.#pending) return this.#queue;
    this.#pending = wanted;
    const text = typeof action === "object" && "play" in action ? action.play : undefined;
    const cost = this.scene.gestures.find(({ step }) => step === text)?.cost;
    return this.#request(async () => {
      const scene = await this.remote.act(action, version, at).finally(() => (this.#pending = ""));
      // The next person at the screen may not learn of it.
      this.#lastCost = scene.refusal || scene.viewer !== null ? undefined : cost;
      this.#show(scene, !isDragged);
    });
  }

  /**
   * Tells why some spots make no step. The board is left alone, since another man may have been picked by then.
   * @param {string[]} spots
   */
  #explain(spots) {
    const asked = this.scene;
    this.#request(async () => {
      if (this.scene.version !== asked.version) return;
      const at = asked.at < asked.played ? asked.at : undefined;
      const scene = await this.remote.act({ pick: spots }, asked.version, at);
      const wasTry = scene.failedTries.length > asked.failedTries.length;
      if (wasTry || scene.version !== asked.version) this.#show(scene);
      else find("#refusal").textContent = capitalised(scene.refusal ?? "");
    });
  }

  /** @param {(at: number) => number} choose from the number of steps shown, the number to show */
  goTo(choose) {
    this.#request(async () => {
      const at = Math.max(0, choose(this.scene.at));
      this.#show(await this.remote.scene(at < this.scene.played ? at : undefined));
    });
  }

  /**
   * @param {number} line
   * @param {number} [at] by default, its end
   */
  visit(line, at) {
    this.#lastCost = undefined;
    return this.#request(async () => this.#show(await this.remote.act({ visit: line }, this.scene.version, at), false));
  }

  /** Shows the next of the moves that have been tried in place of the last one. */
  nextVariation() {
    const { line, at } = this.scene;
    const lines = this.moves.linesAt(line, at);
    if (lines.length > 1) this.visit(lines[(Math.max(0, lines.indexOf(line)) + 1) % lines.length], at);
  }

  flip() {
    this.board = this.#boardFor((this.board.front + 1) % this.game.seats.length);
    sessionStorage.setItem(this.remote.path, String(this.board.front));
    this.#draw();
  }

  switchSet() {
    switchSet();
    this.board = this.#boardFor(this.board.front);
    showRules(this.game);
    this.#draw();
  }

  /** @param {() => Promise<void>} work */
  #request(work) {
    this.#queue = this.#queue.then(work).catch((error) => void (this.signal.aborted || complain(error)));
    return this.#queue;
  }

  #refresh() {
    this.#request(async () => {
      const { at, played, version } = this.scene;
      const scene = await this.remote.scene(at < played ? at : undefined);
      if (scene.version !== version || (scene.engineDue && !this.#engineTurn)) this.#show(scene);
    });
  }

  /**
   * Makes the largest board that there is room for, and gives the stage its size.
   * @param {number} front
   */
  #boardFor(front) {
    const room = measureRoom();
    const board = new Board(this.game, { front, shape: room.width / room.height, hasLabels: true });
    fitStage(room, board.layout);
    return board;
  }

  #fit() {
    const board = this.#boardFor(this.board.front);
    if (board.layout.width === this.board.layout.width) return;
    this.board = board;
    this.#draw();
  }

  /** @param {Scene} scene */
  #show(scene, maySlide = true) {
    if (this.signal.aborted) return;
    const before = this.scene;
    this.scene = scene;
    this.#shownAt = performance.now();
    this.#hasAskedForFlag = false;
    find("#trouble").textContent = scene.saveFault ? `This game is not saved: ${scene.saveFault}` : "";
    this.#draw();
    const isOnward = scene.at > before.at && JSON.stringify(scene.lastTurn) !== JSON.stringify(before.lastTurn);
    if (maySlide && isOnward)
      scene.lastTurn.slice(scene.turn.made > 0 ? -1 : before.at - scene.at).forEach((cells) => this.board.slide(cells));
    if (scene.version !== before.version) {
      this.#engineTurn?.abort();
      this.#engineTurn = undefined;
    }
    if (scene.engineDue && !this.#engineTurn)
      this.#letEnginePlay(before !== scene && before.engineDue ? PAUSE_MILLISECONDS : 0);
  }

  #draw() {
    const { game, scene } = this;
    this.#veil();
    if (!frame.contains(this.board.element)) frame.replaceChildren(this.board.element);
    this.board.showPosition(scene.position, scene.lastTurn);
    this.board.showMarks(scene.marks, scene.lastTurn);
    showSeats(game, scene, this.board.front);
    showStatus(game, scene, (action) => this.act(action));
    enableCommands(game, scene);
    showStudy(scene);
    this.picker = new Picker(
      this.board,
      scene,
      ({ step }, isDragged) => this.act({ play: step }, isDragged),
      (spots) => this.#explain(spots),
    );
    if (this.#lastCost && scene.at === scene.played) offerTakeBack(this.#lastCost, () => this.act("takeBack"));
    this.moves.show(scene);
    this.review.follow();
    this.analysis.follow();
    this.doodles.draw();
    this.#tick();
    Object.assign(find("#table").dataset, { version: scene.version, at: scene.at });
  }

  /** Two people who share a screen each uncover their own view. */
  #veil() {
    const { viewer, players } = this.scene;
    this.isVeiled =
      viewer !== null && viewer !== this.#unveiled && players.skills.filter((skill) => skill === null).length > 1;
    find("#table").classList.toggle("veiled", this.isVeiled);
    find("#curtain").hidden = !this.isVeiled;
    if (viewer === null || !this.isVeiled) return;
    const [{ name }, opener] = [this.game.seats[viewer], findAs("#curtain button", HTMLButtonElement)];
    find("#curtain p").textContent = `Hand the screen to ${name}.`;
    opener.textContent = `Show ${name}'s men`;
    opener.onclick = () => {
      this.#unveiled = viewer;
      this.board = this.#boardFor(viewer);
      this.#draw();
      frame.focus({ preventScroll: true });
    };
  }

  /** @param {number} pause */
  async #letEnginePlay(pause) {
    const turn = (this.#engineTurn = new AbortController());
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    const scene = await this.remote.engineTurn(turn.signal).catch(complain);
    this.#request(async () => {
      if (turn.signal.aborted) return;
      this.#engineTurn = undefined;
      // Without a scene, another tab has taken the game up. Asking again would stop that tab's search in turn.
      if (!scene) find("#trouble").textContent ||= "The game goes on in another tab. Reload to take it up here.";
      else this.#show(this.scene.at < this.scene.played ? await this.remote.scene(this.scene.at) : scene);
    });
  }

  /** The server judges whether a flag has fallen. */
  #tick() {
    const hasRunOut = this.scene.clocks && showClocks(this.scene.clocks, (performance.now() - this.#shownAt) / 1000);
    if (!hasRunOut || this.#hasAskedForFlag || this.scene.engineDue) return;
    this.#hasAskedForFlag = true;
    this.goTo(() => Infinity);
  }
}
