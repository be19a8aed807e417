// The list of what the editor can begin from: the template, the drafts, and every game.

import { findAs, html } from "../dom.js";
import { addressOf } from "./address.js";
import { allDrafts } from "./drafts.js";

const chooser = findAs("#variant-origin", HTMLSelectElement);

/** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement[]} */
const group = (label, options) => (options.length > 0 ? [html("optgroup", { label }, ...options)] : []);

/**
 * @param {Listing[]} listings
 * @param {string} origin the one that is open
 */
export function showOrigins(listings, origin) {
  const titles = new Map([["", "A small template"]]);
  for (const { name, title } of listings) titles.set(name, title);
  const optionFor = (/** @type {string} */ name) => html("option", { value: name }, titles.get(name) ?? name);

  const drafted = allDrafts().map((draft) => draft.origin);
  const others = listings.filter(({ name }) => !drafted.includes(name));
  others.sort((a, b) => a.title.localeCompare(b.title));
  const gamesOf = (/** @type {boolean} */ isOwn) =>
    others.filter(({ own }) => own === isOwn).map(({ name }) => optionFor(name));

  // A combination is in no list.
  const loose = new Set(titles.has(origin) ? [""] : ["", origin]);
  chooser.replaceChildren(
    ...[...loose].filter((name) => !drafted.includes(name)).map(optionFor),
    ...group("With a draft", drafted.map(optionFor)),
    ...group("Your games", gamesOf(true)),
    ...group("Built-in games", gamesOf(false)),
  );
  chooser.value = origin;
  chooser.onchange = () => (location.hash = addressOf(chooser.value));
}
