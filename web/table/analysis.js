// Live analysis: the lines, the score bar and an arrow.

import { drawAdvice } from "../board/advice.js";
import { colourOf } from "../board/pieces.js";
import { complain, find, findAs, html } from "../dom.js";

const [toggle, bar, progress] = [findAs("#analysing", HTMLInputElement), find("#score-bar"), find("#progress")];
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Analysis {
  #search = new AbortController();

  /** The position that is being searched. */
  #subject = "";

  /** @type {string[][]} */
  #advice = [];

  /**
   * @param {import("./page.js").TablePage} page
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    this.page = page;
    toggle.checked = false;
    toggle.onchange = () => this.follow();
    document.addEventListener("visibilitychange", () => this.follow(), { signal });
    signal.addEventListener("abort", () => this.#search.abort());
  }

  /** Searches what the page shows, while it is wanted and can be seen. */
  follow() {
    const { remote, scene, board, isVeiled } = this.page;
    const isWanted = toggle.checked && !document.hidden && !isVeiled;
    const subject = JSON.stringify([isWanted, scene.version, scene.at, scene.failedTries]);
    bar.hidden = !toggle.checked;
    if (subject === this.#subject) return this.#mark();
    this.#search.abort();
    this.#subject = subject;
    this.#search = new AbortController();
    this.#advice = [];
    board.showAdvice([]);
    find("#lines").replaceChildren();
    progress.textContent = "";
    if (!isWanted) return;
    remote
      .analyse(scene.at, this.#search.signal, (findings) => this.#show(findings))
      .catch((error) => complain(error, progress));
  }

  #mark() {
    const { board } = this.page;
    const steps = this.#advice.map((cells) => ({ cells }));
    board.showAdvice(drawAdvice(board, steps, "advice"));
  }

  /** @param {Findings} findings */
  #show({ depth, nodes, seat, score, share, lines }) {
    const { game, board } = this.page;
    const line = (/** @type {Findings["lines"][0]} */ { score, turns }) =>
      html("li", { title: turns.join(" ") }, html("strong", {}, score), turns.join(" "));
    progress.textContent = `for ${game.seats[seat].name}: depth ${depth}, ${compact.format(nodes)} nodes`;
    find("#lines").replaceChildren(...lines.map(line));
    bar.className = `${colourOf(game, seat)}${game.seats[seat].side === game.seats[board.front].side ? "" : " from-top"}`;
    bar.style.setProperty("--share", `${100 * share}%`);
    bar.ariaValueNow = String(Math.round(100 * share));
    bar.ariaLabel = bar.title = `${score} for ${game.seats[seat].name}`;
    this.#advice = lines[0]?.advice.map(({ cells }) => cells) ?? [];
    this.#mark();
  }
}
