// A small window shows the moves, the tools or the rules on request, one at a time. The style sheet does the showing.

import { find } from "../dom.js";

/** @typedef {"history" | "tools" | "rules"} Panel */

const table = find("#table");
const more = find("#open-commands");
const openers = [...table.querySelectorAll("[data-opens]")];

let refit = () => {};

/** @param {string} panel a {@link Panel}, or the empty string for none */
export function openPanel(panel) {
  table.dataset.panel = panel;
  for (const opener of openers) {
    opener.setAttribute("aria-expanded", String(opener.getAttribute("data-opens") === panel));
  }
  refit();
}

/** @param {boolean} isOpen */
const showCommands = (isOpen) => more.setAttribute("aria-expanded", String(isOpen));

const areCommandsShown = () => more.getAttribute("aria-expanded") === "true";

/** @param {MouseEvent} event */
function followClick({ target }) {
  if (!(target instanceof Element)) return;
  showCommands(more.contains(target) && !areCommandsShown());
  const panel = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (panel) openPanel(panel === table.dataset.panel ? "" : panel);
}

/** @param {KeyboardEvent} event */
function followEscape({ key }) {
  if (key !== "Escape") return;
  if (areCommandsShown()) {
    showCommands(false);
    more.focus();
  } else if (table.dataset.panel === "rules") {
    openPanel("");
    find("#open-rules").focus();
  }
}

/** A window that has grown shows the panel anyway, and has no button to close it. */
function closeIfNeedless() {
  if (table.querySelector("[data-opens][aria-expanded=true]")?.clientWidth === 0) openPanel("");
}

/**
 * Starts with every panel closed.
 * @param {() => void} onChange the room for the board may have changed
 * @param {AbortSignal} signal
 */
export function bindPanels(onChange, signal) {
  refit = () => {};
  openPanel("");
  showCommands(false);
  refit = onChange;
  table.addEventListener("click", followClick, { signal });
  table.addEventListener("keydown", followEscape, { signal });
  addEventListener("resize", closeIfNeedless, { signal });
}
