// What the board of the position editor does not show: the hands, the seat to move, the rights and the fairy pieces.

import { describe, drawMan, icon } from "../board/pieces.js";
import { button, html } from "../dom.js";
import { areAlike, holding, withRight } from "./sketch.js";

const MOST_IN_HAND = 255;
const LAST_MOVE_NUMBER = 65535;

/** @type {(name: string, ...controls: HTMLElement[]) => HTMLElement} */
const row = (name, ...controls) =>
  html(
    "div",
    { class: "row", role: "group", "aria-label": name },
    html("span", {}, name),
    html("div", {}, ...controls),
  );

/** @type {(min: number, max: number, label: string, onNumber: (number: number) => void) => HTMLInputElement} */
function numberInput(min, max, label, onNumber) {
  const input = html("input", { type: "number", min, max, "aria-label": label });
  input.oninput = () => {
    if (input.value !== "" && input.validity.valid) onNumber(input.valueAsNumber);
  };
  input.onfocus = () => input.select();
  return input;
}

export class Fields {
  element = html("div", { id: "position-fields" });

  /** @type {Map<HTMLInputElement, Man>} */
  #counts = new Map();

  /** @type {HTMLInputElement[]} */
  #seats = [];

  #number = numberInput(1, LAST_MOVE_NUMBER, "Move number", (number) =>
    this.page.edit((sketch) => ({ ...sketch, number })),
  );

  #rights = html("div", { id: "position-rights" });

  /** The rights that have boxes. They are made afresh only if these change, so that the focus stays. */
  #listedRights = "";

  /** @param {import("./page.js").PositionPage} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {OpenedDiagram} opened */
  fill(opened) {
    const { game } = opened;
    this.#counts.clear();
    const hands = game.hands ? game.seats.map(({ name }) => this.#hand(game, name)) : [];

    this.#seats = game.seats.map((_, seat) => {
      const input = html("input", { type: "radio", name: "seat", value: seat });
      input.onchange = () => this.page.edit((sketch) => ({ ...sketch, seat }));
      return input;
    });
    const seats = this.#seats.map((input, seat) => html("label", {}, input, game.seats[seat].name));

    this.element.replaceChildren(
      ...hands,
      row("To move", ...seats),
      this.#rights,
      row("Move number", this.#number),
      this.#fairyPieces(opened),
    );
  }

  /**
   * @param {Sketch} sketch
   * @param {Man[]} [previewedHands] those of a line of the solution, which cannot be edited
   */
  show(sketch, previewedHands) {
    for (const [input, man] of this.#counts) {
      const count = (previewedHands ?? sketch.hands).filter((held) => areAlike(held, man)).length;
      input.value = String(count);
      input.disabled = previewedHands !== undefined;
      input.classList.toggle("none", count === 0);
    }
    this.#seats[sketch.seat].checked = true;
    this.#number.value = String(sketch.number);
  }

  /**
   * @param {Game} game
   * @param {Right[]} rights
   */
  showRights(game, rights) {
    const bySeat = game.seats.map((_, seat) => rights.filter((right) => right.seat === seat));
    const listed = JSON.stringify(bySeat.flat().map(({ seat, cells }) => [seat, cells]));
    if (listed !== this.#listedRights) {
      this.#listedRights = listed;
      const rowOf = (/** @type {Right[]} */ own) => row(game.seats[own[0].seat].name, ...own.map(this.#box, this));
      this.#rights.replaceChildren(...bySeat.filter((own) => own.length > 0).map(rowOf));
    }
    const boxes = this.#rights.querySelectorAll("input");
    bySeat.flat().forEach(({ isHeld }, index) => (boxes[index].checked = isHeld));
  }

  /** @param {Right} right */
  #box(right) {
    const box = html("input", { type: "checkbox", value: right.cells.join() });
    box.onchange = () => this.page.edit((sketch) => withRight(sketch, right, box.checked));
    return html("label", {}, box, right.label);
  }

  /**
   * A promoted form turns back in the hand. A royal man is there only while it waits to be placed.
   * @param {Game} game
   * @param {string} army
   */
  #hand(game, army) {
    const waiting = this.page.sketch.hands.map(({ piece }) => piece);
    const pieces = game.pieces.filter(
      ({ symbol, letter, royal }) => symbol === letter && (!royal || waiting.includes(symbol)),
    );
    const counter = (/** @type {Piece} */ { symbol }) => {
      const man = { army, piece: symbol };
      const label = `${describe(game, man)} in hand`;
      const input = numberInput(0, MOST_IN_HAND, label, (count) =>
        this.page.edit((sketch) => holding(sketch, man, count)),
      );
      this.#counts.set(input, man);
      return html("label", { class: "counter", title: label }, icon(drawMan(game, man, this.page.front)), input);
    };
    const hand = row(`${army}'s hand`, ...pieces.map(counter));
    hand.dataset.hand = army;
    return hand;
  }

  /** @param {OpenedDiagram} opened */
  #fairyPieces({ pieces, palette }) {
    const option = (/** @type {string} */ piece) => html("option", { value: piece }, piece.replace("=", ": "));
    const usual = html("select", { id: "usual-piece", "aria-label": "A fairy piece" });
    usual.append(...palette.fairyPieces.map(option), html("option", { value: "" }, "Another…"));
    const typed = html("input", {
      id: "other-piece",
      "aria-label": "A letter, and a name or Betza notation",
      placeholder: "S=nightrider, or S=gNN",
      autocapitalize: "off",
      spellcheck: "false",
    });
    usual.onchange = () => (typed.hidden = usual.value !== "");
    typed.hidden = usual.value !== "";

    const form = html("form", {}, usual, typed, html("button", { id: "add-piece" }, "Add"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.page.addPiece(usual.value || typed.value);
    };
    const chip = (/** @type {string} */ piece) =>
      button({ class: "chip", "aria-label": `Remove ${piece}` }, () => this.page.removePiece(piece), `${piece} ×`);
    const attributes = { id: "fairy-pieces", open: pieces.length > 0 ? "" : undefined };
    return html("details", attributes, html("summary", {}, "Fairy pieces, for problems"), form, ...pieces.map(chip));
  }
}
