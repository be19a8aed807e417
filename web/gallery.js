// The games on offer, each with a picture and a line.

import { Board } from "./board/board.js";
import { button, complain, find, findAs, html } from "./dom.js";
import { hasAllWords, plain } from "./search.js";
import { GAME_EDITOR } from "./game-editor/address.js";
import { fetchGame, fetchListings, fetchPicture, fetchVariantFaults } from "./server.js";
import { askForNewGame } from "./setup.js";
import { showTexts } from "./texts.js";

/** The width of a picture over its height. */
const PICTURE_SHAPE = 1.2;

/** In pixels. A picture is made when it comes so near the screen. */
const MARGIN = 300;

const wanted = findAs("#wanted", HTMLInputElement);

/** @type {{listing: Listing, card: HTMLElement}[]} */
let cards = [];

const MOST_PLAYED = "Most played";
const ALL = "All";
let family = ALL;

/** Pictures are fetched one at a time, so that they never hold up a game that is being opened. */
let painting = Promise.resolve();

const painter = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      painter.unobserve(target);
      painting = painting.then(() => paint(target)).catch(complain);
    }
  },
  { rootMargin: `${MARGIN}px` },
);

/** @param {Element} frame */
async function paint(frame) {
  // Pictures behind a dialog would hold up the rules that are being picked in it.
  const dialog = document.querySelector("dialog[open]");
  if (dialog) await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));

  // A picture that has left the screen meanwhile does not hold up those on it.
  const { top, bottom, height } = frame.getBoundingClientRect();
  if (height === 0 || bottom < -2 * MARGIN || top > innerHeight + 2 * MARGIN) return painter.observe(frame);
  const { game, position } = await fetchPicture(frame.getAttribute("data-game") ?? "");
  const board = new Board(game, { front: 0, shape: PICTURE_SHAPE, hasLabels: false });
  board.showPosition(position, []);
  board.showProps(position);
  frame.replaceChildren(board.element);
}

/** @param {string} name */
function open(name) {
  find("#trouble").textContent = "";
  fetchGame(name).then(askForNewGame).catch(complain);
}

/** @param {Listing} listing */
function cardOf(listing) {
  const frame = html("span", { class: "picture", "data-game": listing.name, "aria-hidden": "true" });
  painter.observe(frame);
  const words = [html("strong", {}, listing.title), html("span", {}, listing.summary), html("code", {}, listing.name)];
  return {
    listing,
    card: html(
      "li",
      {},
      button({ class: "card" }, () => choose(listing), frame, ...words),
    ),
  };
}

/** What has been typed up to the last +, and after it. */
function typed() {
  const cut = wanted.value.lastIndexOf("+") + 1;
  return [wanted.value.slice(0, cut), wanted.value.slice(cut).trim().toLowerCase()];
}

/** @param {Listing} listing */
function choose(listing) {
  open(typed()[0] + listing.name);
}

/**
 * How well a game answers a search: 4 for its very name, 3 for part of a name, 2 for its summary or family, 1 for the
 * names of its men and rules, and otherwise 0.
 * @param {Listing} listing
 * @param {string} search
 */
function fit(listing, search) {
  const names = [listing.name, listing.title, ...listing.aliases].map(plain);
  const description = plain([...names, listing.summary, listing.family].join(" "));
  if (names.includes(search)) return 4;
  if (names.some((name) => hasAllWords(name, search))) return 3;
  if (hasAllWords(description, search)) return 2;
  return hasAllWords(`${description} ${plain(listing.keywords.join(" "))}`, search) ? 1 : 0;
}

/** The games that the search and the family leave, from the best fit. */
function matches() {
  const search = plain(typed()[1]);
  const rated = cards.map((entry) => ({ ...entry, fit: fit(entry.listing, search) }));
  const left = rated.filter(({ listing, fit }) => fit > 0 && [ALL, listing.family].includes(family));
  return left.toSorted((a, b) => b.fit - a.fit);
}

/** @type {(listing: Listing) => string} */
const shelfOf = ({ own, rank, family }) => (own || rank === null ? family : MOST_PLAYED);

function filter() {
  const [, word] = typed();
  const shown = matches();
  // Only the whole gallery is long enough to need headings.
  const hasHeadings = family === ALL && word === "";
  const shelves = new Map();
  for (const { listing, card } of shown) {
    const title = hasHeadings ? shelfOf(listing) : "";
    if (!shelves.has(title)) shelves.set(title, html("ul"));
    shelves.get(title).append(card);
  }
  find("#cards").replaceChildren(
    ...[...shelves].flatMap(([title, list]) => (title ? [html("h2", {}, title), list] : [list])),
  );

  for (const chip of find("#families").children) chip.setAttribute("aria-pressed", String(chip.textContent === family));
  find("#no-cards").hidden = shown.length > 0;
  find("#no-cards").textContent = `No game ${family === ALL ? "" : "of this family "}matches “${word}”.`;
}

/** @param {string} name */
function chipOf(name) {
  const showFamily = () => {
    family = name;
    filter();
  };
  return button({}, showFamily, name);
}

wanted.oninput = filter;
find("#load-pgn").onclick = () => showTexts();
find("#invent").onclick = () => (location.hash = GAME_EDITOR);
find("#finder").onsubmit = (event) => {
  event.preventDefault();
  if (wanted.value.trim() === "") return wanted.focus();
  const [best] = matches();
  // A name that no card has may still be one that the engine knows, such as atomic960.
  if (best && typed()[1] !== "") choose(best.listing);
  else open(wanted.value.trim());
};

/** After the games on offer have changed. */
export function forgetGallery() {
  cards = [];
  family = ALL;
}

export async function showGallery() {
  if (cards.length > 0) return;
  const listings = await fetchListings();
  const place = (/** @type {Listing} */ { own, rank }) => (own ? -1 : (rank ?? listings.length));
  cards = listings.toSorted((a, b) => place(a) - place(b)).map(cardOf);
  find("#families").replaceChildren(...[ALL, ...new Set(listings.map(({ family }) => family))].map(chipOf));
  filter();
  const faults = await fetchVariantFaults();
  find("#left-out").replaceChildren(...faults.map((fault) => html("p", {}, `A game is left out: ${fault}`)));
}
