// The screens' link to the display unit: what its views hold, and the touches that go back.

import { element } from "../../web/page/dom.js";
import { address } from "../../web/page/events.js";
import { word } from "../../web/page/language.js";

/** @typedef {{id: string, kind: string, text: string, english?: string, guide?: boolean}} Entry */
/**
 * @typedef {{id: string, from: string, text: string, english?: string, raw?: string, guide?: string,
 *   spoken?: boolean, retracted?: boolean}} Turn
 */
/**
 * @typedef {{name: string, state: string, reason?: string, hint?: string, phrasebook?: string, keep?: boolean,
 *   zone?: number[], visit: string, cleared?: number, turns: Turn[], again?: boolean, body?: import("./mirror.js").Body,
 *   preview?: string[], words?: string[], refined?: string, waits?: boolean, shake?: boolean, letters?: string[], spelling?: string,
 *   choices?: Entry[], offers?: Entry[], failures?: number, called?: boolean}} Counter
 */

const NOTICE = 4000, BOUNCE = 400; // milliseconds

let notice = 0, last = { gesture: "", time: 0 };

/**
 * Sends a touch, and says so on the screen if it did not arrive. A double touch counts once.
 * @type {(counter: Counter, kind: string, fields?: {action?: string, [field: string]: unknown}) => Promise<boolean>}
 */
export async function touch({ name, visit }, kind, fields = {}) {
  const gesture = `${kind} ${fields.action ?? fields.text}`, time = performance.now();
  if (gesture === last.gesture && time - last.time < BOUNCE) return false;
  const background = fields.action === "stay" || fields.action === "away";
  if (!background) last = { gesture, time };
  const request = { method: "POST", body: JSON.stringify({ visit, ...fields }) };
  const ok = await fetch(address(`touch/${kind}`, { counter: name }), request).then((response) => response.ok, () => false);
  if (background) return ok;
  element("unsent").textContent = ok ? "" : word("unsent");
  clearTimeout(notice);
  notice = setTimeout(() => element("unsent").replaceChildren(), NOTICE);
  return ok;
}
