// A person's own arrows and rings, drawn with the right button. Each position keeps its own while the game is open.

import { drawArrow } from "../board/arrow.js";
import { find, svg } from "../dom.js";

const RIGHT_BUTTON = 2;

/**
 * Its ends are indices of places, which outlast a flip. A ring ends where it begins.
 * @typedef {{from: number, to: number, colour: string}} Doodle
 */

/** @param {PointerEvent} event */
function colourOf({ shiftKey, ctrlKey, altKey, metaKey }) {
  const isRed = shiftKey || ctrlKey;
  const isBlue = altKey || metaKey;
  if (isRed) return isBlue ? "in-yellow" : "in-red";
  return isBlue ? "in-blue" : "in-green";
}

export class Doodles {
  /** By FEN. @type {Map<string, Doodle[]>} */
  #kept = new Map();

  /** The one that is being drawn. @type {Doodle | undefined} */
  #open;

  /** @param {import("./page.js").TablePage} page */
  constructor(page) {
    this.page = page;
    const { signal } = page;
    const frame = find("#board");
    frame.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    frame.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    addEventListener("pointermove", (event) => this.#drag(event), { signal });
    addEventListener("pointerup", () => this.#release(), { signal });
  }

  draw() {
    const { board } = this.page;
    const { places, manSize } = board.layout;
    const drawing = (/** @type {Doodle} */ { from, to, colour }) => {
      const ends = [...new Set([from, to])].map((index) => places[index]);
      const points = ends.map(({ centre }) => centre);
      const name = ends.map(({ cell }) => cell.name).join(" ");
      return svg("g", { "data-doodle": name }, ...drawArrow(points, manSize, colour));
    };
    board.showDoodles([...this.#present(), ...(this.#open ? [this.#open] : [])].map(drawing));
  }

  #present() {
    return this.#kept.get(this.page.scene.position.fen) ?? [];
  }

  /** @param {Doodle[]} doodles */
  #keep(doodles) {
    this.#kept.set(this.page.scene.position.fen, doodles);
    this.draw();
  }

  /**
   * The index of the place under the pointer, or -1.
   * @param {PointerEvent} event
   */
  #placeAt({ clientX, clientY }) {
    const target = document.elementFromPoint(clientX, clientY);
    if (!(target instanceof SVGElement)) return -1;
    const { spot, board } = target.dataset;
    return this.page.board.layout.places.findIndex(
      (place) => place.cell.name === spot && place.board === Number(board),
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== RIGHT_BUTTON) {
      if (this.#present().length > 0) this.#keep([]);
      return;
    }
    const from = this.#placeAt(event);
    if (from < 0) return;
    this.#open = { from, to: from, colour: colourOf(event) };
    this.draw();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#open) return;
    const to = this.#placeAt(event);
    if (to < 0 || to === this.#open.to) return;
    this.#open.to = to;
    this.draw();
  }

  /** Drawing one again takes it away, or gives it another colour. */
  #release() {
    const open = this.#open;
    if (!open) return;
    this.#open = undefined;
    const old = this.#present().find(({ from, to }) => from === open.from && to === open.to);
    const others = this.#present().filter((doodle) => doodle !== old);
    this.#keep(old?.colour === open.colour ? others : [...others, open]);
  }
}
