// The review of a game: its graph, each seat's bad turns, and their marks in the move list.

import { swatch } from "../board/pieces.js";
import { button, capitalised, complain, find, html } from "../dom.js";
import { drawGraph, hasTwoSides, shareOf, turnAt } from "./graph.js";
import { MAIN_LINE, centreCurrent } from "./moves.js";

/** The heading of each mark's column, mildest first. */
const MARKS = new Map([
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
]);
const UNSEEN = "Each turn is scored from its mover's own view, so none is marked.";

const panel = find("#review");
const moves = find("#moves");

export class Review {
  /** @type {GameReview} */
  #review = { turns: [], total: 0 };

  /** While the engine is at it. @type {AbortController | undefined} */
  #job;

  /** Requests go one at a time, so that their answers come in order. */
  #queue = Promise.resolve();

  /** Of the scene for which the review was fetched. @type {number | undefined} */
  #version;

  /** Until it is, a move need not ask for it. */
  #wasEverBegun = false;

  #start = button({ id: "review-start" }, () => (this.#job ? this.#stop() : this.#run()));
  #progress = html("progress", { "aria-label": "Review" });
  #fault = html("p", { class: "fault", role: "alert" });
  #graph = html("div", { id: "review-graph" });
  #caption = html("p", { id: "review-caption", "aria-live": "polite" });
  #counts = html("table", { id: "review-counts" });

  /** @param {import("./page.js").TablePage} page */
  constructor(page) {
    this.page = page;
    const head = html("div", { id: "review-head" }, this.#progress, this.#start);
    panel.replaceChildren(head, this.#fault, this.#graph, this.#caption, this.#counts);
    panel.hidden = true;
    this.#graph.onclick = (event) => this.#goTo(this.#turnUnder(event).end);
    this.#graph.onpointermove = (event) => (this.#graph.title = this.#wordsFor(this.#turnUnder(event)));
    page.signal.addEventListener("abort", () => this.#job?.abort());
  }

  /** The page has drawn a scene. A change to the game may have outdated turns of the review, or brought them back. */
  follow() {
    const { version } = this.page.scene;
    const mayHaveTurns = this.#version === undefined || this.#wasEverBegun;
    if (version !== this.#version && mayHaveTurns) this.#request(() => this.page.remote.review());
    this.#version = version;
    this.#draw();
  }

  /** What the bar shows for the position. @returns {import("./score-bar.js").Reading | undefined} */
  reading() {
    const { game } = this.page;
    const turn = this.#review.turns[this.#current()];
    return turn && { seat: hasTwoSides(game) ? 0 : turn.seat, score: turn.score, share: shareOf(game, turn) };
  }

  /** The turn that was better than the one that has led to the position. */
  betterTurn() {
    const { line, at } = this.page.scene;
    const turn = this.#review.turns.find(({ end, verdict }) => verdict && end === at);
    return (line === MAIN_LINE && turn?.verdict?.advice) || [];
  }

  /** The index of the last turn that has ended before the position, if that is reviewed. Otherwise -1. */
  #current() {
    const { line, at } = this.page.scene;
    const { turns, total } = this.#review;
    const index = turns.findLastIndex(({ end }) => end <= at);
    const isBeyond = index === turns.length - 1 && turns.length < total && at > turns[index]?.end;
    return line !== MAIN_LINE || isBeyond ? -1 : index;
  }

  /** @param {() => Promise<GameReview>} fetch */
  #request(fetch) {
    const work = async () => {
      this.#review = await fetch();
      if (this.page.signal.aborted) return;
      this.#wasEverBegun ||= this.#review.turns.length > 0;
      this.#count();
      this.#draw();
      this.page.analysis.mark();
    };
    this.#queue = this.#queue.then(work).catch((error) => complain(error, this.#fault));
    return this.#queue;
  }

  async #run() {
    const { remote } = this.page;
    const job = new AbortController();
    this.#job = job;
    this.#fault.textContent = "";
    await this.#request(() => remote.review());
    const keep = (/** @type {JudgedTurn} */ turn) => this.#request(() => remote.keepJudged(turn));
    await remote.judge(job.signal, keep).catch((error) => complain(error, this.#fault));
    await this.#queue;
    if (this.#job === job && !this.page.signal.aborted) this.#stop();
  }

  #stop() {
    this.#job?.abort();
    this.#job = undefined;
    this.#draw();
  }

  /** @param {number} at on the main line */
  #goTo(at) {
    if (this.page.scene.line === MAIN_LINE) this.page.goTo(() => at);
    else this.page.visit(MAIN_LINE, at);
  }

  /** @param {MouseEvent} event */
  #turnUnder({ clientX }) {
    const { left, width } = this.#graph.getBoundingClientRect();
    return this.#review.turns[turnAt((clientX - left) / width, this.#review)];
  }

  /** @param {JudgedTurn} turn */
  #wordsFor({ label, score, seat }) {
    const { game } = this.page;
    return hasTwoSides(game) ? `${label} (${score})` : `${label} (${score} for ${game.seats[seat].name})`;
  }

  /** A game against the engine is not offered for review until it is over. */
  #isOffered() {
    const { viewer, result, players, turns } = this.page.scene;
    const isBetweenPersons = players.skills.every((skill) => skill === null);
    return viewer === null && turns.length > 0 && (result !== null || isBetweenPersons || this.#wasEverBegun);
  }

  #draw() {
    const { game } = this.page;
    const { turns, total } = this.#review;
    const isBegun = turns.length > 0;
    panel.hidden = !this.#isOffered();
    this.#progress.hidden = !this.#job;
    this.#progress.max = Math.max(1, total);
    this.#progress.value = turns.length;
    const verb = isBegun ? "Review the rest" : "Review the game";
    this.#start.textContent = this.#job ? `Stop (${turns.length} of ${total})` : verb;
    this.#start.hidden = !this.#job && isBegun && turns.length === total;

    for (const part of [this.#graph, this.#caption, this.#counts]) part.hidden = !isBegun;
    this.#counts.hidden ||= game.secrets === "men";
    if (isBegun) this.#graph.replaceChildren(drawGraph(game, this.#review, this.#current()));
    this.#caption.replaceChildren(...this.#captionOf(turns[this.#current()]));
    this.#markMoves();
  }

  /** @param {JudgedTurn | undefined} turn */
  #captionOf(turn) {
    if (this.page.game.secrets === "men") return [turn ? `${this.#wordsFor(turn)}. ${UNSEEN}` : UNSEEN];
    if (!turn) return [];
    if (!turn.verdict) return [this.#wordsFor(turn)];
    const { mark, line } = turn.verdict;
    const verdict = html("strong", { "data-grade": mark }, `${capitalised(mark)}.`);
    return [`${this.#wordsFor(turn)} `, verdict, " Best was ", this.#betterButton(turn, line)];
  }

  /**
   * It plays the better turn, as a variation.
   * @param {JudgedTurn} turn
   * @param {string} text
   */
  #betterButton({ start, verdict }, text) {
    const play = async () => {
      if (this.page.scene.line !== MAIN_LINE) await this.page.visit(MAIN_LINE, start);
      if (verdict) this.page.act({ play: verdict.play }, false, start);
    };
    return button({ class: "better", title: verdict?.line }, play, text);
  }

  /** The move list draws again only the rows that have changed, so most marks are there already. */
  #markMoves() {
    const wanted = new Map(this.#review.turns.filter(({ verdict }) => verdict).map((turn) => [turn.end, turn]));
    for (const remark of moves.querySelectorAll(".verdict")) {
      const end = Number(remark.getAttribute("data-end"));
      if (remark.getAttribute("data-verdict") === JSON.stringify(wanted.get(end)?.verdict)) {
        wanted.delete(end);
        continue;
      }
      remark.parentElement?.querySelector(`[data-at="${end}"]`)?.removeAttribute("data-grade");
      remark.remove();
    }

    for (const [end, turn] of wanted) {
      const step = moves.querySelector(`[data-line="${MAIN_LINE}"][data-at="${end}"]`);
      if (!step || !turn.verdict) continue;
      const { mark, better } = turn.verdict;
      const attributes = { class: "verdict", "data-end": end, "data-verdict": JSON.stringify(turn.verdict) };
      step.setAttribute("data-grade", mark);
      step.after(html("em", attributes, `${capitalised(mark)}. Best was `, this.#betterButton(turn, better)));
    }
    if (wanted.size > 0) centreCurrent();
  }

  #count() {
    const { game } = this.page;
    const heading = (/** @type {string} */ text) => html("th", { scope: "col" }, text);
    const rows = game.seats.map(({ name }, seat) => {
      const own = this.#review.turns.filter((turn) => turn.seat === seat);
      const cells = [...MARKS.keys()].map((mark) => html("td", {}, this.#countButton(own, mark)));
      return html("tr", {}, html("th", { scope: "row" }, swatch(game, seat), name), ...cells);
    });
    this.#counts.replaceChildren(html("tr", {}, html("td"), ...[...MARKS.values()].map(heading)), ...rows);
  }

  /**
   * Each click goes to the next of the turns that it counts.
   * @param {JudgedTurn[]} turns
   * @param {string} mark
   */
  #countButton(turns, mark) {
    const marked = turns.filter(({ verdict }) => verdict?.mark === mark);
    const showNext = () => this.#goTo((marked.find(({ end }) => end > this.page.scene.at) ?? marked[0]).end);
    const count = button({ "data-grade": mark, title: `Show the next ${mark}` }, showNext, String(marked.length));
    count.disabled = marked.length === 0;
    return count;
  }
}
