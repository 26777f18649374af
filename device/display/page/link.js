// The screens' link to the display unit: what its views hold, and the touches that go back.

import { element } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { word } from "../../../internal/web/page/language.js";

/** @typedef {{id: string, kind: string, text: string, english?: string, guide?: boolean}} Entry */
/** @typedef {{id: string, state: "asked" | "coming" | "unanswered", notified?: boolean}} Call */
/** @typedef {{id: string, text: string, language: string, claimed?: boolean}} Speech */
/**
 * @typedef {{id: string, from: string, text: string, english?: string, raw?: string, spoken?: boolean,
 *   retracted?: boolean, values?: string[], picture?: string, film?: string, entry?: string, seen?: boolean,
 *   signed?: boolean}} Turn
 */
/**
 * What the visitor's screen shows.
 * @typedef {{name: string, state: string, hint?: string, phrasebook?: string, keep?: boolean, zone?: number[],
 *   visit: string, turns: Turn[], reply?: Turn, again?: boolean, body?: import("./mirror.js").Body,
 *   preview?: string[], words?: string[], refined?: string, waits?: boolean, shake?: boolean,
 *   letters?: string[], spelling?: string, choices?: Entry[], offers?: Entry[], failures?: number, why?: string,
 *   call?: Call, video?: boolean, speak?: Speech, gift?: string}} Counter
 */
/** @typedef {{name: string, visit: string}} Place */
/** @typedef {{action?: string, [field: string]: unknown}} Fields */

const NOTICE = 4000; // milliseconds

let notice = 0;

/** @type {Set<string>} the touches that have not been answered yet */
const underWay = new Set();

/**
 * Shows a message for a moment, above any dialog.
 * @param {string} message
 */
export function warn(message) {
  const unsent = element("unsent");
  (document.querySelector("dialog[open]") ?? document.body).append(unsent);
  unsent.textContent = message;
  clearTimeout(notice);
  notice = setTimeout(() => unsent.replaceChildren(), NOTICE);
}

/** @type {(path: string, place: Place, fields: Fields) => Promise<boolean>} */
function post(path, { name, visit }, fields) {
  const request = { method: "POST", body: JSON.stringify({ visit, ...fields }) };
  return fetch(address(path, { counter: name }), request).then((response) => response.ok, () => false);
}

/**
 * Sends a touch, and says so on the screen if it did not arrive. One that is already under way is not sent again.
 * @type {(path: string, place: Place, fields: Fields) => Promise<boolean>}
 */
async function send(path, place, fields) {
  const key = JSON.stringify([path, place.name, fields]);
  if (underWay.has(key)) return false;
  underWay.add(key);
  const arrived = await post(path, place, fields);
  underWay.delete(key);
  warn(arrived ? "" : word("unsent"));
  return arrived;
}

/** @type {(place: Place, kind: string, fields?: Fields) => Promise<boolean>} */
export const touch = (place, kind, fields = {}) => send(`touch/${kind}`, place, fields);

/** @type {(place: Place, kind: string, fields?: Fields) => Promise<boolean>} */
export const staffTouch = (place, kind, fields = {}) => send(`staff/touch/${kind}`, place, fields);

/**
 * Tells the display of something that the page noticed, whose failure is nothing to the visitor.
 * @type {(place: Place, kind: string, fields: Fields) => Promise<boolean>}
 */
export const report = (place, kind, fields) => post(`touch/${kind}`, place, fields);
