// Live analysis: the lines, the evaluation bar and the arrows. While it is off, the review has the bar and the arrows.

import { drawAdvice } from "../board/advice.js";
import { button, complain, find, findAs, html } from "../dom.js";
import { showReading, toggleBar } from "./score-bar.js";

/** A line that gives away more of the point than this gets no arrow. */
const MOST_LOSS = 0.15;
/** The arrows of several turns with more steps than this could not be told apart. */
const MOST_STEPS_OF_RIVALS = 2;

const toggle = findAs("#analysing", HTMLInputElement);
const progress = find("#progress");
const list = find("#lines");
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Analysis {
  #search = new AbortController();

  /** The position that is being searched. */
  #subject = "";

  /** @type {Findings | undefined} */
  #findings;

  /** The index of the line under the pointer or the focus, which alone has its arrows. @type {number | undefined} */
  #pointedAt;

  /**
   * @param {import("./page.js").TablePage} page
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    this.page = page;
    toggle.checked = history.state?.isAnalysed === true;
    toggle.onchange = () => this.follow();
    document.addEventListener("visibilitychange", () => this.follow(), { signal });
    signal.addEventListener("abort", () => this.#search.abort());
  }

  /** Searches what the page shows, while it is wanted and can be seen. */
  follow() {
    const { remote, scene, isVeiled } = this.page;
    const isWanted = toggle.checked && !document.hidden && !isVeiled;
    const subject = JSON.stringify([isWanted, scene.version, scene.at, scene.failedTries]);
    if (subject === this.#subject) return this.mark();
    this.#search.abort();
    this.#subject = subject;
    this.#search = new AbortController();
    this.#findings = undefined;
    this.#pointedAt = undefined;
    this.mark();
    list.replaceChildren();
    progress.textContent = "";
    if (!isWanted) return;
    remote
      .analyse(scene.at, this.#search.signal, (findings) => this.#show(findings))
      .catch((error) => complain(error, progress));
  }

  /** Draws the bar and the arrows. */
  mark() {
    const { board, review, isVeiled } = this.page;
    const reading = toggle.checked ? this.#findings : review.reading();
    // Between two searches the bar stays as it was, but it may not stay for the next person at the screen.
    toggleBar(!isVeiled && (toggle.checked || reading !== undefined));
    if (reading) showReading(board, reading);
    board.showAdvice(toggle.checked ? this.#arrows() : drawAdvice(board, review.betterTurn(), "better"));
  }

  /** The best are drawn last, and so lie on top. */
  #arrows() {
    const { board } = this.page;
    const lines = this.#findings?.lines ?? [];
    const pointed = lines[this.#pointedAt ?? -1];
    if (pointed) return drawAdvice(board, pointed.advice, "advice");

    const [best, ...others] = lines;
    if (!best) return [];
    const hasRoom = lines.every(({ advice }) => advice.length <= MOST_STEPS_OF_RIVALS);
    const rivals = hasRoom ? others.filter(({ loss }) => loss <= MOST_LOSS) : [];
    return [
      ...rivals.flatMap(({ advice }) => drawAdvice(board, advice, "rival")),
      ...drawAdvice(board, best.advice, "advice"),
    ];
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { depth, nodes, seat, lines } = findings;
    this.#findings = findings;
    progress.textContent = `for ${this.page.game.seats[seat].name}: depth ${depth}, ${compact.format(nodes)} nodes`;

    // The rows stay from depth to depth, so that a click or the focus is not lost.
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    while (list.children.length < lines.length) list.append(this.#row(list.children.length));
    list.querySelectorAll("button").forEach((row, index) => {
      const { score, turns } = lines[index];
      row.title = turns.join(" ");
      row.replaceChildren(html("strong", {}, score), row.title);
    });
    this.mark();
  }

  /**
   * A click plays the first turn of the line.
   * @param {number} index
   */
  #row(index) {
    const point = (/** @type {number | undefined} */ at) => {
      this.#pointedAt = at;
      this.mark();
    };
    const row = button({}, () => {
      const play = this.#findings?.lines[index]?.play;
      if (play) this.page.act({ play });
    });
    row.onpointerenter = row.onfocus = () => point(index);
    row.onpointerleave = row.onblur = () => point(undefined);
    return html("li", {}, row);
  }
}
