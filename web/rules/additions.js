// The list from which rules are picked and added to a game.

import { complain, find, findAs, html } from "../dom.js";
import { hasAllWords, plain } from "../search.js";
import { fetchAdditions, fetchGame } from "../server.js";

/** Where the list has a column of its own, it is open from the start. */
const BESIDE_THE_RULES = "(width >= 46rem)";

const folder = findAs("#adding", HTMLDetailsElement);
const wanted = findAs("#wanted-rule", HTMLInputElement);
const list = find("#additions");

/** @typedef {{item: HTMLElement, box: HTMLInputElement, note: HTMLElement, words: string}} Row */

export class RulePicker {
  /** By name. A row keeps its place, so that none moves under the pointer. @type {Map<string, Row>} */
  #rows = new Map();
  /** Picks are carried out one after the other, each on the game that the last has left. */
  #queue = Promise.resolve();
  #isClosed = false;

  /**
   * @param {Game} game
   * @param {(game: Game) => void} onChange
   * @param {HTMLElement} fault where to say why a pick has failed
   */
  constructor(game, onChange, fault) {
    this.game = game;
    this.onChange = onChange;
    this.fault = fault;
    list.replaceChildren();
    wanted.value = "";
    wanted.oninput = () => this.#filter();
    // Enter in the search would start the game.
    wanted.onkeydown = (event) => event.key !== "Enter";
    let isListed = false;
    const showList = () => {
      if (!folder.open || isListed) return;
      isListed = true;
      this.#enqueue(() => this.#refresh());
    };
    folder.ontoggle = showList;
    folder.open = matchMedia(BESIDE_THE_RULES).matches;
    showList();
  }

  /** The game with all that has been picked, once that is known. */
  async settled() {
    await this.#queue;
    return this.game;
  }

  /** Answers that are still on their way are dropped. */
  close() {
    this.#isClosed = true;
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    this.#queue = this.#queue.then(task).catch((error) => {
      if (!this.#isClosed) complain(error, this.fault);
    });
  }

  /**
   * @param {string} name
   * @param {boolean} isWanted
   */
  async #pick(name, isWanted) {
    const [base, ...added] = this.game.name.split("+");
    const others = added.filter((other) => other !== name);
    this.fault.textContent = "";
    try {
      this.game = await fetchGame([base, ...others, ...(isWanted ? [name] : [])].join("+"));
      if (!this.#isClosed) this.onChange(this.game);
    } finally {
      this.#rows.get(name)?.item.removeAttribute("aria-busy");
      await this.#refresh();
    }
  }

  async #refresh() {
    const additions = await fetchAdditions(this.game.name);
    if (this.#isClosed) return;

    const rank = (/** @type {Addition} */ { added, clash }) => (added ? 0 : clash ? 2 : 1);
    for (const addition of additions.toSorted((a, b) => rank(a) - rank(b))) {
      if (!this.#rows.has(addition.name)) this.#addRow(addition);
    }
    for (const [name, { item, box, note }] of this.#rows) {
      // A pick that waits its turn stays as the person has left it.
      if (item.hasAttribute("aria-busy")) continue;
      const addition = additions.find((other) => other.name === name);
      box.checked = addition?.added ?? false;
      box.disabled = !addition || addition.clash !== null;
      note.textContent = addition ? (addition.clash ?? addition.summary) : "The game has these rules already.";
    }
    this.#filter();
  }

  /** @param {Addition} addition */
  #addRow({ name, title, summary }) {
    const box = html("input", { type: "checkbox", value: name });
    const note = html("span");
    const item = html("li", {}, html("label", {}, box, html("strong", {}, title), note));
    box.onchange = () => {
      const isWanted = box.checked;
      item.setAttribute("aria-busy", "true");
      this.#enqueue(() => this.#pick(name, isWanted));
    };
    this.#rows.set(name, { item, box, note, words: plain(`${name} ${title} ${summary}`) });
    list.append(item);
  }

  #filter() {
    const search = plain(wanted.value.trim());
    for (const { item, words } of this.#rows.values()) item.hidden = !hasAllWords(words, search);
  }
}
