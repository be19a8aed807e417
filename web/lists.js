// "My games", and the games of a PGN that has several.

import { button, complain, download, find, html } from "./dom.js";
import { fetchKeptGames, fetchList, fetchListPgn, removeKept } from "./server.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Entry} entry */
function wordsOf({ title, event, names, result, moveNumber, games, fault }) {
  if (fault) return { heading: "A game that cannot be read", details: [fault] };
  if (games !== null) return { heading: event ?? "A PGN", details: [`${games} games`] };
  const state = result && result !== "*" ? result : moveNumber && `at move ${moveNumber}`;
  const players = names.join(" – ");
  return event || !title
    ? { heading: players, details: [title, event, state] }
    : { heading: title, details: [players, state] };
}

/**
 * @param {Entry} entry
 * @param {boolean} canRemove
 */
function rowOf(entry, canRemove) {
  const { heading, details } = wordsOf(entry);
  const link = html(
    "a",
    { href: entry.games === null ? `#${entry.id}` : `#list/${entry.id}` },
    html("strong", {}, heading),
    html("span", {}, details.filter(Boolean).join(" · ")),
  );
  const row = html(
    "li",
    { class: "card" },
    link,
    html("time", {}, entry.changed ? dates.format(1000 * entry.changed) : ""),
  );
  const remove = () =>
    confirm(`Remove “${heading}” from your games?`) && removeKept(entry.id).then(() => row.remove(), complain);
  if (canRemove) row.append(button({ "aria-label": `Remove ${heading}` }, remove, "Remove"));
  return row;
}

/** @param {string} [id] that of a PGN, and otherwise the person's games */
export async function fillList(id) {
  const entries = await (id ? fetchList(id) : fetchKeptGames());
  find("#entries").replaceChildren(...entries.map((entry) => rowOf(entry, !id)));
  find("#no-entries").hidden = entries.length > 0;
  find("#save-list").hidden = !id;
  find("#save-list").onclick = () => fetchListPgn(id ?? "").then((pgn) => download("games.pgn", pgn), complain);
}
