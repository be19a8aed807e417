// The games on offer, each with a picture and a line.

import { Board } from "./board/board.js";
import { button, complain, find, findAs, html } from "./dom.js";
import { fetchGame, fetchListings, fetchPicture } from "./server.js";
import { askForNewGame } from "./setup.js";
import { showTexts } from "./texts.js";

/** The width of a picture over its height. */
const PICTURE_SHAPE = 1.2;

/** In pixels. A picture is made when it comes so near the screen. */
const MARGIN = 300;

const wanted = findAs("#wanted", HTMLInputElement);

/** @type {{listing: Listing, card: HTMLElement}[]} */
let cards = [];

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

/** Case, accents and punctuation do not count in a search. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\p{P}]/gu, "")
    .toLowerCase();

/**
 * How well a game answers a search: 3 for its very name, 2 for part of a name, 1 for other words, and otherwise 0.
 * @param {Listing} listing
 * @param {string} search
 */
function fit(listing, search) {
  const names = [listing.name, listing.title, ...listing.aliases].map(plain);
  const hasAllWords = (/** @type {string} */ text) => search.split(" ").every((word) => text.includes(word));
  if (names.includes(search)) return 3;
  if (names.some(hasAllWords)) return 2;
  return hasAllWords(plain([...names, listing.summary, listing.family].join(" "))) ? 1 : 0;
}

function filter() {
  const [, word] = typed();
  const fits = new Map(cards.map(({ listing }) => [listing, fit(listing, plain(word))]));
  const fitOf = (/** @type {{listing: Listing}} */ { listing }) => fits.get(listing) ?? 0;
  for (const entry of cards) entry.card.hidden = fitOf(entry) === 0 || ![ALL, entry.listing.family].includes(family);
  find("#cards").replaceChildren(...cards.toSorted((a, b) => fitOf(b) - fitOf(a)).map(({ card }) => card));
  for (const chip of find("#families").children) chip.setAttribute("aria-pressed", String(chip.textContent === family));
  find("#no-cards").hidden = cards.some(({ card }) => !card.hidden);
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
find("#finder").onsubmit = (event) => {
  event.preventDefault();
  const shown = cards.filter(({ card }) => !card.hidden);
  if (shown.length === 1) choose(shown[0].listing);
  else if (wanted.value.trim()) open(wanted.value.trim());
  else wanted.focus();
};

export async function showGallery() {
  if (cards.length > 0) return;
  const listings = await fetchListings();
  const place = (/** @type {Listing} */ { own, rank }) => (own ? -1 : (rank ?? listings.length));
  cards = listings.toSorted((a, b) => place(a) - place(b)).map(cardOf);
  find("#families").replaceChildren(...[ALL, ...new Set(listings.map(({ family }) => family))].map(chipOf));
  filter();
}
