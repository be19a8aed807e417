// The solver beside the position editor. Each move of a solution can be shown on the board.

import { button, complain, html } from "../dom.js";
import { previewLine, solveProblem } from "../server.js";

const EXAMPLES = ["#2", "#3", "h#2", "h#3", "s#2", "r#2", "hs#3", "=2", "h=2", "ser-#5", "ser-h#7", "ser-s#6"];
const HINT = "#2 is a mate in two, h#2 a helpmate, s#2 a selfmate, and ser-h#7 a series. The seat to move moves first.";

/** @typedef {{element: HTMLElement, steps: SolutionSteps}} Move */

/** @type {(earlier: Move, later: Move) => boolean} */
const leadsTo = (earlier, later) =>
  earlier.steps.length < later.steps.length && earlier.steps.every((step, index) => step === later.steps[index]);

export class Solver {
  stipulation = html("input", {
    id: "stipulation",
    list: "stipulations",
    "aria-label": "Stipulation",
    placeholder: EXAMPLES[0],
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  #start = html("button", { id: "solve", class: "primary" });
  #summary = html("p", { id: "solver-summary", "aria-live": "polite" });
  #fault = html("p", { class: "fault", role: "alert" });
  #lines = html("div", { id: "solution" });
  #more = button({ id: "solve-play" }, () => this.#solve(true), "Find the variations too");
  #stepper = html(
    "div",
    { class: "buttons" },
    button({ id: "solution-start" }, () => this.page.endPreview(), "Diagram"),
    button({ id: "solution-back", title: "Back (Left)" }, () => this.#step(-1), "‹ Back"),
    button({ id: "solution-next", title: "Forward (Right)" }, () => this.#step(1), "Forward ›"),
  );

  /** While a search runs. @type {AbortController | undefined} */
  #search;

  /** In the order of the text. @type {Move[]} */
  #moves = [];

  /** @type {Move | undefined} */
  #shown;

  /** @param {import("./page.js").PositionPage} page */
  constructor(page) {
    this.page = page;
    const examples = html("datalist", { id: "stipulations" }, ...EXAMPLES.map((value) => html("option", { value })));
    const form = html("form", {}, html("h2", {}, "Problem"), this.stipulation, examples, this.#start);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#search) this.#stop();
      else this.#solve(false);
    };
    const parts = [form, this.#fault, this.#summary, this.#stepper, this.#lines, this.#more];
    this.element = html("section", { id: "solver", class: "card", "aria-label": "Solver" }, ...parts);
    this.element.onkeydown = (event) => this.#followKey(event);
    page.signal.addEventListener("abort", () => this.#search?.abort());
    this.reset();
  }

  /** The diagram has changed, so its solution no longer holds. */
  reset() {
    this.#search?.abort();
    this.#setSearch(undefined);
    this.#moves = [];
    this.#shown = undefined;
    this.#lines.replaceChildren();
    this.#summary.textContent = HINT;
    this.#summary.className = "hint";
    this.#fault.textContent = "";
    this.#stepper.hidden = true;
    this.#more.hidden = true;
  }

  /** The board shows the diagram again. */
  unmark() {
    this.#shown?.element.removeAttribute("aria-current");
    this.#shown = undefined;
  }

  /** @param {AbortController | undefined} search */
  #setSearch(search) {
    this.#search = search;
    this.#start.textContent = search ? "Stop" : "Solve";
    this.#more.disabled = search !== undefined;
  }

  #stop() {
    this.#search?.abort();
    this.#setSearch(undefined);
    this.#summary.textContent = "Stopped.";
  }

  /** @param {boolean} withPlay The keys that have been found stay meanwhile. */
  async #solve(withPlay) {
    this.stipulation.value = this.stipulation.value.trim() || EXAMPLES[0];
    const diagram = await this.page.settledDiagram();
    this.page.endPreview();
    if (!withPlay) this.reset();

    const search = new AbortController();
    this.#setSearch(search);
    this.#summary.textContent = "Solving…";
    this.#summary.className = "";
    try {
      const problem = { diagram, stipulation: this.stipulation.value, withPlay };
      await solveProblem(problem, search.signal, (solution) => this.#show(solution));
      if (search.signal.aborted) return;
    } catch (error) {
      if (search.signal.aborted) return;
      this.#summary.textContent = "";
      complain(error, this.#fault);
    }
    this.#setSearch(undefined);
  }

  /** @param {Solution} solution */
  #show({ summary, lines, lacksPlay }) {
    this.#moves = [];
    const word = (/** @type {Solution["lines"][0][0]} */ { text, steps }) => {
      if (!steps) return text;
      /** @type {Move} */
      const move = { steps, element: button({}, () => this.#preview(move), text) };
      this.#moves.push(move);
      return move.element;
    };
    this.#lines.replaceChildren(...lines.map((words) => html("p", {}, ...words.map(word))));
    this.#summary.textContent = summary;
    this.#stepper.hidden = this.#moves.length === 0;
    this.#more.hidden = !lacksPlay;
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Move} move */
  async #preview(move) {
    this.unmark();
    this.#shown = move;
    move.element.setAttribute("aria-current", "step");
    try {
      const preview = await previewLine(this.page.diagram, move.steps);
      if (this.#shown === move) this.page.showPreview(preview);
    } catch (error) {
      complain(error, this.#fault);
    }
  }

  /** @param {1 | -1} way along the line that is shown */
  #step(way) {
    const shown = this.#shown;
    if (!shown) return way > 0 && this.#moves.length > 0 && this.#preview(this.#moves[0]);

    const index = this.#moves.indexOf(shown);
    if (way > 0) {
      const later = this.#moves.slice(index).find((move) => leadsTo(shown, move));
      return later && this.#preview(later);
    }
    const earlier = this.#moves.slice(0, index).findLast((move) => leadsTo(move, shown));
    return earlier ? this.#preview(earlier) : this.page.endPreview();
  }

  /** @param {KeyboardEvent} event */
  #followKey(event) {
    if (event.target === this.stipulation || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") this.#step(-1);
    else if (event.key === "ArrowRight") this.#step(1);
    else if (event.key === "Escape") this.page.endPreview();
    else return;
    event.preventDefault();
  }
}
