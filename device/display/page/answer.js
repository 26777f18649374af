// How staff answer: by a prepared reply, or by a draft that they type or say. Each counter keeps its own draft.

import { element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { inEnglish, word } from "../../../internal/web/page/language.js";
import { askForBlanks, closeBlanks, withBlanks } from "./blanks.js";
import { showOrder } from "./keyboard.js";
import { staffTouch } from "./link.js";

/** @import {Desk, Prepared} from "./staff.js" */
/** @import {Heard, Suggestion} from "./talk.js" */
/** @typedef {{text: string, erased: number, suggestion?: Suggestion}} Draft */

const input = /** @type {HTMLInputElement} */ (element("draft"));

/** @type {Map<string, Draft>} These are in memory only, so that no visitor's affairs are left in the browser. */
const drafts = new Map();

/** @type {Desk} */
let desk;

/** @type {(desk: Desk) => Draft} */
function draftAt({ name, erased }) {
  let draft = drafts.get(name);
  if (draft?.erased !== erased) {
    draft = { text: "", erased };
    drafts.set(name, draft);
  }
  return draft;
}

/**
 * Sends a reply, once any blanks in it have been filled, and reports whether it arrived.
 * @type {(text: string, values?: string[]) => Promise<boolean>}
 */
async function send(text, values) {
  const filled = await askForBlanks(text, values);
  return filled !== undefined && staffTouch(desk, "reply", { text, values: filled });
}

/**
 * Sends the draft, or a reply in its place. Whatever has been typed since it was sent is kept.
 * @type {(text: string, values?: string[]) => Promise<void>}
 */
async function sendDraft(text, values) {
  const draft = draftAt(desk);
  const sent = draft.text;
  if (!text.trim() || !(await send(text, values))) return;
  if (draft.text.startsWith(sent)) draft.text = draft.text.slice(sent.length);
  draft.suggestion = undefined;
  showAnswering(desk);
}

/** @type {(reply: Prepared) => HTMLElement} */
function preparedButton({ text, english, picture }) {
  return make("button", { type: "button", onclick: () => send(text) },
    picture && icon(picture),
    make("span", { dir: "auto" }, ...withBlanks((inEnglish() && english) || text)));
}

/** @type {(suggestion: Suggestion) => HTMLElement[]} */
function offer({ text, values }) {
  const label = make("span", { dir: "auto" }, ...withBlanks(text, values));
  return [make("small", {}, word("suggestion")), make("button", { type: "button", onclick: () => sendDraft(text, values) }, label)];
}

/**
 * Adds what staff said to the draft of the counter that they said it at, unless that visitor has gone since.
 * @type {(at: Desk, heard: Heard) => void}
 */
export function addHeard(at, { text, suggestion }) {
  const draft = drafts.get(at.name);
  if (draft?.erased !== at.erased) return;
  draft.suggestion = draft.text.trim() ? undefined : suggestion;
  draft.text = `${draft.text} ${text}`.trim();
  showAnswering(desk);
}

/** @param {Desk} latest */
export function showAnswering(latest) {
  if (latest.name !== desk?.name || latest.erased !== desk.erased) closeBlanks();
  desk = latest;
  const { text, suggestion } = draftAt(desk);
  if (input.value !== text) input.value = text;
  showOrder(element("draft-order"), text);
  fill("suggestion", suggestion, () => (suggestion ? offer(suggestion) : []));
  fill("replies", desk.replies, () => desk.replies.map(preparedButton));
}

input.oninput = () => {
  const draft = draftAt(desk);
  draft.text = input.value;
  if (!draft.text) draft.suggestion = undefined;
  showAnswering(desk);
};
element("typing").onsubmit = (event) => {
  event.preventDefault();
  sendDraft(input.value);
};
