// The screens' link to the display unit: views come as events, and touches go back.

import { element } from "./dom.js";
import { word } from "./words.js";

/** @typedef {{id: string, kind: string, text: string, english?: string, guide?: boolean}} Entry */
/**
 * @typedef {{id: string, from: string, text: string, english?: string, raw?: string, guide?: string,
 *   spoken?: boolean, retracted?: boolean}} Turn
 */
/**
 * @typedef {{name: string, state: string, reason?: string, hint?: string, phrasebook?: string, keep?: boolean,
 *   zone?: number[], visit: string, turns: Turn[], again?: boolean, body?: import("./mirror.js").Body,
 *   words?: string[], refined?: string, waits?: boolean, letters?: string[], spelling?: string,
 *   choices?: Entry[], failures?: number, called?: boolean}} Counter
 */

const SILENCE = 4000, NOTICE = 4000; // milliseconds

/** @type {(path: string, parameters: Record<string, string>) => string} */
export const address = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

/**
 * Passes on each view, or nothing while the display unit is silent.
 * @template View
 * @param {string} path
 * @param {(view?: View) => void} show
 */
export function watch(path, show) {
  const events = new EventSource(path);
  const restart = () => {
    events.close();
    show();
    watch(path, show);
  };
  let silence = setTimeout(restart, SILENCE);
  events.addEventListener("message", (event) => {
    clearTimeout(silence);
    silence = setTimeout(restart, SILENCE);
    show(JSON.parse(event.data));
  });
  events.addEventListener("error", () => show());
}

let notice = 0;

/**
 * Sends a touch, and says so on the screen if it did not arrive.
 * @type {(counter: Counter, kind: string, fields?: object) => Promise<boolean>}
 */
export async function touch({ name, visit }, kind, fields = {}) {
  const request = { method: "POST", body: JSON.stringify({ visit, ...fields }) };
  const ok = await fetch(address(`touch/${kind}`, { counter: name }), request).then((response) => response.ok, () => false);
  element("unsent").textContent = ok ? "" : word("unsent");
  clearTimeout(notice);
  notice = setTimeout(() => element("unsent").replaceChildren(), NOTICE);
  return ok;
}
