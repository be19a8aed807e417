// Making and finding elements. Strings always become text, and never markup.

/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick: onClick });
}

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} type
 */
export function findAs(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector */
export const find = (selector) => findAs(selector, HTMLElement);

/**
 * Hands a text to the browser, as a file to save.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "application/x-chess-pgn") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Shows why something has failed, unless the page itself has called it off.
 * @param {unknown} error
 */
export function complain(error, place = find("#trouble")) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  place.textContent = capitalised(error instanceof Error ? error.message : String(error));
}
