// The games on offer, each with a picture and a line.

import { Board } from "./board/board.js";
import { button, complain, find, findAs, html } from "./dom.js";
import { fetchGame, fetchListings, fetchPicture } from "./server.js";
import { askForNewGame } from "./setup.js";
import { showTexts } from "./texts.js";

/** The width of a picture over its height. */
const PICTURE_SHAPE = 1.2;

const wanted = findAs("#wanted", HTMLInputElement);

/** @type {{listing: Listing, card: HTMLElement}[]} */
let cards = [];

/** Pictures are fetched one at a time, so that they never hold up a game that is being opened. */
let painting = Promise.resolve();

const painter = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      painter.unobserve(target);
      painting = painting.then(() => paint(target)).catch(complain);
    }
  },
  { rootMargin: "300px" },
);

/** @param {Element} frame */
async function paint(frame) {
  if (find("#gallery").hidden) return painter.observe(frame);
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

function filter() {
  const [, word] = typed();
  for (const { listing, card } of cards) {
    const texts = [listing.name, listing.title, listing.summary, ...listing.aliases];
    card.hidden = !texts.some((text) => text.toLowerCase().includes(word));
  }
  find("#no-cards").hidden = cards.some(({ card }) => !card.hidden);
  find("#no-cards").textContent = `No game matches “${word}”.`;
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
  // A person's own games come first.
  cards = (await fetchListings())
    .sort((a, b) => Number(b.own) - Number(a.own) || a.title.localeCompare(b.title))
    .map(cardOf);
  find("#cards").replaceChildren(...cards.map(({ card }) => card));
  filter();
}
