import { optionalText, text } from "./arguments.js";
import * as core from "./core.js";

/** @import { Piece } from "./records.js" */

/** The rules of each Variant, which only this package's own modules may reach. @type {WeakMap<Variant, core.Variant>} */
const compiled = new WeakMap();

/** The names of the built-in games, in alphabetical order. */
export const variants = () => core.Variant.names();

/** The rules of a game. */
export class Variant {
  /** @param {string} name a built-in game's name or alias, or a combination such as "circe+grid" */
  constructor(name) {
    const given = /** @type {unknown} */ (name);
    const rules = given instanceof core.Variant ? given : core.Variant.load(text("the game's name", name));
    compiled.set(this, rules);

    const facts = JSON.parse(rules.facts());
    /** Such as "capablanca+atomic". @readonly @type {string} */
    this.name = facts.name;
    /** The name for people. @readonly @type {string} */
    this.title = facts.title;
    /** In the order of play. @readonly @type {string[]} */
    this.seats = facts.seats;
    /** From the first seat's left corner, rank by rank. @readonly @type {string[]} */
    this.cells = facts.cells;
    /** @readonly @type {Piece[]} */
    this.pieces = facts.pieces;
    /** @readonly @type {boolean} */
    this.hasDice = facts.hasDice;
    /** @readonly @type {boolean} */
    this.hasHands = facts.hasHands;
    /** Whether men are hidden, throughout or while they are set up. @readonly @type {boolean} */
    this.hasSecrets = facts.hasSecrets;
    /** Whether it is played from random arrays, as Chess960 is. @readonly @type {boolean} */
    this.isShuffled = facts.isShuffled;
  }

  /**
   * A game from the text of a variant file, in TOML or as Fairy-Stockfish's variants.ini.
   * @param {string} definition
   * @param {string} [name] chooses among several games, or combines one with others
   */
  static fromText(definition, name) {
    return variantWith(core.Variant.fromText(text("the definition", definition), optionalText("name", name)));
  }

  /**
   * The same for files whose games may inherit from each other. A game that has no `name` is called after its file.
   * @param {{name: string, text: string}[]} files
   * @param {string} [name]
   */
  static fromFiles(files, name) {
    return variantWith(core.Variant.fromFiles(JSON.stringify(files ?? null), optionalText("name", name)));
  }

  /** The rules in words, in Markdown. */
  rules() {
    return rulesOf(this).rules();
  }
}

/** @internal @type {(rules: core.Variant) => Variant} */
export const variantWith = (rules) => new Variant(/** @type {any} */ (rules));

/** @internal @type {(variant: string | Variant) => core.Variant} */
export const rulesOf = (variant) =>
  compiled.get(/** @type {Variant} */ (variant)) ?? core.Variant.load(text("the game's name", variant));
