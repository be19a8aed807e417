// The dialog that takes FEN and PGN in and out.

import { complain, download, find, findAs } from "./dom.js";
import { openTable } from "./server.js";

const [fen, pgn] = ["#fen", "#pgn"].map((id) => findAs(id, HTMLTextAreaElement));
const [file, fault] = [findAs("#pgn-file", HTMLInputElement), find("#texts .fault")];

/** @param {Promise<unknown>} attempt */
function watch(attempt) {
  fault.textContent = "";
  attempt.catch((error) => complain(error, fault));
}

/**
 * PGN files come in UTF-8, Latin-1 and UTF-16.
 * @param {File} file
 */
async function decode(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Without a game, it only takes a PGN in.
 * @param {{game: Game, scene: Scene, pgn: string}} [present]
 */
export function showTexts(present) {
  const game = present?.game.name;
  const isSecret = present !== undefined && present.scene.viewer !== null;
  [fen.value, pgn.value, file.value, fault.textContent] = [
    present?.scene.position.fen ?? "",
    present?.pgn ?? "",
    "",
    "",
  ];
  pgn.placeholder = isSecret ? "This game's PGN waits until the hidden men are shown." : "Paste games, or open a file.";
  find("#fen-part").hidden = !present;
  find("#copy-pgn").hidden = find("#save-pgn").hidden = !present?.pgn;
  find("#copy-fen").onclick = () => watch(navigator.clipboard.writeText(fen.value));
  find("#copy-pgn").onclick = () => watch(navigator.clipboard.writeText(pgn.value));
  find("#save-pgn").onclick = () => download(`${game ?? "game"}.pgn`, pgn.value);
  find("#use-fen").onclick = () => watch(openTable({ game, fen: fen.value, players: present?.scene.players }));
  find("#use-pgn").onclick = () => watch(openTable({ pgn: pgn.value }));
  file.onchange = () => file.files?.[0] && watch(decode(file.files[0]).then((text) => (pgn.value = text)));
  findAs("#texts", HTMLDialogElement).showModal();
}
