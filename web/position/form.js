// The card beside the position editor's board: what the rules say to the position, its FEN, and the commands.

import { button, capitalised, complain, html } from "../dom.js";
import { useFiles } from "../own-files.js";
import { openTable } from "../server.js";
import { askForNewGame } from "../setup.js";

export class Form {
  fen = html("textarea", {
    id: "position-fen",
    rows: 3,
    "aria-label": "FEN",
    autocapitalize: "off",
    spellcheck: "false",
  });

  #verdict = html("p", { id: "position-verdict", "aria-live": "polite" });
  #play = button({ id: "position-play", class: "primary" }, () => this.#askForPlayers(), "Play");
  #analyse = button({ id: "position-analyse" }, () => this.#openAnalysis(), "Analyse");
  #undo = button({ id: "position-undo" }, () => this.page.undo(), "Undo");

  /**
   * @param {import("./page.js").PositionPage} page
   * @param {HTMLElement} fields
   */
  constructor(page, fields) {
    this.page = page;
    const commands = [
      button({ id: "position-start" }, () => page.restart(), "Start"),
      button({ id: "position-clear" }, () => page.clear(), "Clear"),
      this.#undo,
      button({ id: "position-flip" }, () => page.flip(), "Flip"),
    ];
    const solve = button({ id: "position-solve" }, () => page.solver.stipulation.focus(), "Solve");
    const copy = () => navigator.clipboard.writeText(this.fen.value).catch(complain);
    this.element = html(
      "section",
      { id: "position-form", class: "card", "aria-label": "Position" },
      this.#verdict,
      page.palette.element,
      html("div", { class: "buttons" }, ...commands),
      html("div", { class: "buttons" }, this.#play, this.#analyse, solve),
      html("div", { id: "position-text" }, this.fen, button({ title: "Copy the FEN" }, copy, "Copy")),
      fields,
    );
    this.fen.oninput = () => {
      this.#allowPlay(false);
      page.readTyped(this.fen.value);
    };
  }

  /**
   * @param {Draft} draft
   * @param {boolean} canUndo
   */
  show({ fen, fault, situation }, canUndo) {
    if (this.fen.value !== fen) this.fen.value = fen;
    this.#verdict.className = fault ? "fault" : "";
    this.#verdict.textContent = fault ? `${capitalised(fault)}.` : situation;
    this.#allowPlay(fault === null);
    this.#undo.disabled = !canUndo;
  }

  /** @param {unknown} error */
  showError(error) {
    this.#verdict.className = "fault";
    complain(error, this.#verdict);
  }

  /** @param {boolean} isAllowed */
  #allowPlay(isAllowed) {
    this.#play.disabled = !isAllowed;
    this.#analyse.disabled = !isAllowed;
  }

  /** With fairy pieces the game is a new one, whose file has to go along. */
  async #fenToPlay() {
    const { fen } = await this.page.settledDiagram();
    useFiles(this.page.game.files);
    return fen;
  }

  async #askForPlayers() {
    const fen = await this.#fenToPlay();
    askForNewGame(this.page.game, undefined, fen);
  }

  async #openAnalysis() {
    const fen = await this.#fenToPlay();
    await openTable({ game: this.page.game.name, fen }, { isAnalysed: true }).catch(complain);
  }
}
