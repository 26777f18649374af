// What the pages build their parts with. Texts only ever become text nodes.

import { inEnglish, word } from "./language.js";
import { inOrder } from "./order.js";

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/** @typedef {Node | string | false | undefined} Child */

/** @type {(tag: string, properties: object, ...children: Child[]) => HTMLElement} */
export function make(tag, properties, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    if (child) e.append(typeof child === "string" ? inOrder(child) : child);
  }
  return e;
}

/** @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `internal/web/page/icons.svg#${name}`);
  return svg;
}

/** @type {(key: string, picture: string, onclick: () => void, properties?: object) => HTMLElement} */
export const button = (key, picture, onclick, properties = {}) =>
  make("button", { type: "button", name: key, onclick, ...properties }, picture !== "" && icon(picture), word(key));

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Rebuilds an element only when what it shows has changed, so that a finger or a screen reader
 * does not lose its place. An element with nothing in it is hidden.
 * @type {(id: string, shows: unknown, build: () => Child[]) => boolean}
 */
export function fill(id, shows, build) {
  const key = JSON.stringify([shows, inEnglish()]);
  if (drawn.get(id) === key) return false;
  drawn.set(id, key);
  const e = element(id), focused = e.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  e.replaceChildren(...make("div", {}, ...build()).childNodes);
  e.classList.toggle("filled", e.hasChildNodes()); // WebKit 2.38 misses a change of :empty within :has
  if (focused) /** @type {?HTMLElement} */ (e.querySelector(`[name="${CSS.escape(focused)}"]`))?.focus();
  return true;
}
