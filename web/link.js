// Links that open a game or a position, such as #game=circe+grid&moves=e4,e5. They hold all that they need, so they
// work on any board and in any browser.

import { complain } from "./dom.js";
import { useFiles } from "./own-files.js";
import { fetchGame, openTable } from "./server.js";
import { usualPlayers } from "./setup.js";

const FIELDS = ["game", "fen", "moves", "files"];
const COPIED_MILLISECONDS = 2000;

/** @typedef {Link & {files: OwnFile[]}} FullLink */

/**
 * The fields of the link that has been followed, from after its # or its ?.
 * @returns {FullLink | undefined}
 */
export function followedLink() {
  // In a game's name a plus is a plus, though elsewhere in an address it is a space.
  const text = (location.hash || location.search).slice(1).replace(/(^|&)game=[^&]*/, keepPluses);
  const fields = new URLSearchParams(text);
  const isLink = location.hash ? FIELDS.includes(text.split("=")[0]) : FIELDS.some((field) => fields.has(field));
  if (!isLink) return undefined;
  const [game, fen, moves, files] = FIELDS.map((field) => fields.get(field) || undefined);
  try {
    return { game, fen, moves, files: JSON.parse(files ?? "[]") };
  } catch (cause) {
    throw new Error("the link's variant files are damaged; was it cut short?", { cause });
  }
}

/** @param {string} text */
const keepPluses = (text) => text.replaceAll("+", "%2B");

/**
 * A game alone is played against the engine. In a position, people have all the seats.
 * @param {FullLink} link
 */
export async function openLink({ files, ...link }) {
  useFiles(files);
  const isPosition = link.fen || link.moves;
  const players = isPosition || !link.game ? undefined : usualPlayers(await fetchGame(link.game));
  // The new game takes the link's place in the history, so that a reload does not start it again.
  await openTable({ ...link, players }, { replace: true });
}

/** @param {FullLink} link */
function addressOf({ game, fen, moves, files }) {
  const texts = { game, fen, moves, files: files.length > 0 ? JSON.stringify(files) : undefined };
  const fields = Object.entries(texts).flatMap(([field, value]) => (value ? [`${field}=${encode(field, value)}`] : []));
  return `${location.origin}${location.pathname}#${fields.join("&")}`;
}

/**
 * What needs no escape stays readable.
 * @param {string} field
 * @param {string} value
 */
function encode(field, value) {
  const text = encodeURIComponent(value).replaceAll("%2C", ",").replaceAll("%2F", "/");
  return field === "game" ? text.replaceAll("%2B", "+") : text.replaceAll("%20", "+");
}

/**
 * @param {HTMLElement} button
 * @param {import("./table/page.js").TablePage} page
 */
export function bindCopyLink(button, page) {
  button.onclick = () => copy(button, page).catch(complain);
}

/**
 * @param {HTMLElement} button
 * @param {import("./table/page.js").TablePage} page
 */
async function copy(button, { remote, scene }) {
  const address = addressOf(/** @type {FullLink} */ (await remote.link(scene.at)));
  try {
    await navigator.clipboard.writeText(address);
  } catch {
    // A site without HTTPS has no clipboard.
    prompt("Copy this link:", address);
    return;
  }
  button.textContent = scene.viewer === null ? "Link copied" : "Copied, without the moves";
  setTimeout(() => (button.textContent = "Copy link"), COPIED_MILLISECONDS);
}
