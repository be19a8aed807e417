// Self-play of the draft: its progress, and its findings as they grow.

import { complain, find, findAs, html } from "../dom.js";
import { runBalance } from "./requests.js";

const games = findAs("#balance-games", HTMLInputElement);
const nodes = findAs("#balance-nodes", HTMLInputElement);
const runButton = findAs("#run-balance", HTMLButtonElement);
const meter = findAs("#balance-meter", HTMLProgressElement);
const state = find("#balance-state");
const report = find("#balance-findings");

/**
 * @param {string} style
 * @param {[number, number]} ends
 */
function stretch(style, [from, to]) {
  const element = html("i", { class: style });
  element.style.left = `${100 * from}%`;
  element.style.width = `${100 * (to - from)}%`;
  return element;
}

/** @param {BalanceBar} bar */
function rowOf({ label, caption, ends, interval }) {
  const scale = html("span", { class: "scale", "aria-hidden": "true" }, stretch("bar", ends));
  if (interval) scale.append(stretch("interval", interval));
  return html("li", {}, html("span", {}, label), html("small", {}, caption), scale);
}

/** @param {BalanceFindings} findings */
function showFindings({ verdict, remarks, charts }) {
  report.replaceChildren(
    html("p", { class: "verdict" }, verdict),
    ...charts.flatMap(({ title, bars }) => [html("h3", {}, title), html("ul", {}, ...bars.map(rowOf))]),
    ...remarks.map((remark) => html("p", { class: "remark" }, remark)),
  );
}

export class BalancePanel {
  /** @type {AbortController | undefined} */
  #run;

  /** The draft's game, while it has no fault. @type {Game | undefined} */
  #game;

  /** The files that the findings are of. */
  #subject = "";

  /** @param {AbortSignal} signal ends the visit */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.#run?.abort());
    find("#balance form").onsubmit = (event) => {
      event.preventDefault();
      if (this.#run) this.#run.abort();
      else if (this.#game) this.#start(this.#game);
    };
    report.replaceChildren();
    state.textContent = "";
    this.#draw();
  }

  /** @param {Game | undefined} game */
  follow(game) {
    this.#game = game;
    this.#draw();
  }

  /** @param {Game} game */
  async #start(game) {
    const size = { games: games.valueAsNumber, nodes: nodes.valueAsNumber };
    const run = new AbortController();
    this.#run = run;
    this.#subject = JSON.stringify(game.files);
    meter.max = size.games;
    const showLine = (/** @type {BalanceLine} */ { played, findings }) => {
      if (run.signal.aborted) return;
      meter.value = played;
      state.textContent = `Played ${played} of ${size.games} games.`;
      if (findings) showFindings(findings);
    };
    report.replaceChildren();
    showLine({ played: 0, findings: null });
    this.#draw();

    await runBalance(game, size, run.signal, showLine).catch((error) => run.signal.aborted || complain(error, state));
    if (this.signal.aborted) return;
    if (run.signal.aborted) state.textContent = `Stopped after ${meter.value} of ${size.games} games.`;
    this.#run = undefined;
    this.#draw();
  }

  #draw() {
    const isRunning = this.#run !== undefined;
    runButton.textContent = isRunning ? "Stop" : "Run";
    runButton.disabled = !isRunning && !this.#game;
    games.disabled = nodes.disabled = isRunning;
    meter.hidden = !isRunning;
    find("#balance-outdated").hidden = this.#subject === "" || this.#subject === JSON.stringify(this.#game?.files);
  }
}
