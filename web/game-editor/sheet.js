// The text of the variant file. A plain text area takes the typing, over a copy with colours, numbers and the fault.

import { capitalised, find, findAs, html } from "../dom.js";

/** Its groups are named after their styles. It only colours, so it need not know strings of several lines. */
const TOKEN =
  /(?<table>^\s*\[[\w."+ ]+\])|(?<string>"(?:\\.|[^"\\])*"?|'[^']*'?)|(?<comment>#.*)|(?<constant>\b(?:true|false|\d+)\b)/g;

/** A longer line is left plain. */
const MAX_COLOURED_LENGTH = 2000;

export const field = findAs("#variant-text", HTMLTextAreaElement);
const copy = find("#variant-lines");
const faultButton = find("#variant-fault");

/** @param {string} line */
function colour(line) {
  if (line.length > MAX_COLOURED_LENGTH) return html("li", {}, line);
  const element = html("li");
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const style = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    element.append(line.slice(end, match.index), html("span", { class: style }, match[0]));
    end = match.index + match[0].length;
  }
  element.append(line.slice(end));
  return element;
}

/** Redraws only the lines between the first and the last that have changed. */
export function showText() {
  const lines = field.value.split("\n");
  const drawn = [...copy.children];
  const most = Math.min(lines.length, drawn.length);
  let before = 0;
  while (before < most && drawn[before].textContent === lines[before]) before++;
  let after = 0;
  while (before + after < most && drawn.at(-1 - after)?.textContent === lines.at(-1 - after)) after++;

  for (const line of drawn.slice(before, drawn.length - after)) line.remove();
  const next = drawn[drawn.length - after] ?? null;
  for (const line of lines.slice(before, lines.length - after)) copy.insertBefore(colour(line), next);
}

/** @param {string} text */
export function setText(text) {
  field.value = text;
  showText();
}

/** @param {VariantFault | undefined} fault */
export function showFault(fault) {
  copy.querySelector(".faulty")?.classList.remove("faulty");
  field.setAttribute("aria-invalid", String(fault !== undefined));
  faultButton.hidden = !fault;
  if (!fault) return;

  const { line, message } = fault;
  faultButton.textContent = line ? `Line ${line}: ${message}` : capitalised(message);
  faultButton.onclick = () => goToLine(line ?? 1);
  if (line) copy.children[line - 1]?.classList.add("faulty");
}

/** @param {number} line from 1 */
function goToLine(line) {
  const end = field.value.split("\n").slice(0, line).join("\n").length;
  field.focus({ preventScroll: true });
  field.setSelectionRange(end, end);
  copy.children[line - 1]?.scrollIntoView({ block: "nearest" });
}
