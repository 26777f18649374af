// What the hub's API gives, how the fleet page asks for it, and the parts that its tabs share.

import { button, element, make } from "../../internal/web/page/dom.js";
import { word } from "../../internal/web/page/language.js";

/** @import {Child} from "../../internal/web/page/dom.js" */
/** @typedef {{broker: boolean, cameras: number, capacity: number, key: string, training: {running: boolean, failure?: string}}} Hub */
/** @typedef {{hash: string, name: string, entries: number}} Version */
/** @typedef {{group: string, serial: number, phrasebook: string}} Order */
/**
 * @typedef {{name: string, up: boolean, seen: number, state: {state: string, reason?: string, phrasebook: string},
 *   stats: {version?: string, camera_fps: number, tracked_fps: number, effort: string, unspoken: number},
 *   release: Order & {trouble?: string}, counts: {sure: number, unsure: number, unknown: number}}} Counter
 */

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Returns the answer, or throws the hub's reason.
 * @template Answer
 * @param {string} method
 * @param {string[]} path
 * @param {{body?: object, query?: Record<string, string>}} [parts]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, { body, query } = {}) {
  const url = `${location.origin}/api/${path.map(encodeURIComponent).join("/")}?${new URLSearchParams(query)}`;
  const response = await fetch(url, { method, body: body instanceof File ? body : JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text && JSON.parse(text);
}

/** Does what the operator asked, shows why it was refused, and has the page drawn again. @param {() => Promise<unknown>} work */
export async function act(work) {
  element("refusal").replaceChildren();
  await work().catch((error) => element("refusal").replaceChildren(error.message));
  dispatchEvent(new Event("hashchange"));
}

/** Shows a dialog, with a button that agrees to it if there is something to do. @type {(content: Child[], key?: string, work?: () => Promise<unknown>) => void} */
export function ask(content, key, work) {
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  const agree = () => {
    dialog.close();
    if (work) act(work);
  };
  dialog.replaceChildren(...content.flatMap((child) => child || []),
    make("div", { className: "row" }, button("close", "cross", () => dialog.close()), key && button(key, "tick", agree, { className: "main" })));
  dialog.showModal();
}

/** A button for what cannot be undone. @type {(key: string, name: string, path: string[]) => HTMLElement} */
export const remover = (key, name, path) =>
  button(key, "cross", () => ask([make("h2", {}, `${word(key)}: `, make("bdi", {}, name))], key, () => call("DELETE", path)));

/** @type {(headings: string[], rows: (Child | Child[])[][]) => HTMLElement} */
export function table(headings, rows) {
  if (rows.length === 0) return make("small", {}, word("none"));
  return make("table", {},
    make("thead", {}, make("tr", {}, ...headings.map((key) => make("th", {}, word(key))))),
    make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells.map((cell) =>
      make("td", {}, Array.isArray(cell) ? make("div", { className: "row" }, ...cell) : make("bdi", {}, cell)))))));
}

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;
