// What the console's server sends, and how the page asks things of it.

import { word } from "../../../internal/web/page/language.js";
import { toast } from "../../../internal/web/page/notice.js";
import { request } from "../../../internal/web/page/request.js";

/**
 * @typedef {{text: string, english?: string, speech?: string, kind?: string}} Words
 * @typedef {{text: string, confidence: number}} Candidate
 * @typedef {{outcome: string, candidates: Candidate[], words: Candidate[]}} Answer
 * @typedef {{action: string, subject?: string}} Change
 * @typedef {Change & {hash?: string}} Receipt
 * @typedef {Words & {id: string, takes: Record<string, number>, held: number, trained: boolean, ready: boolean,
 *   recorded: boolean}} Entry
 * @typedef {{id: string, signer: string, held?: boolean, variant?: boolean}} Take
 * @typedef {{text: string, english?: string, picture?: string, signer?: string}} Reply
 * @typedef {{hash: string, language: string, entries: Entry[], planned: Words[], signers: string[], replies: Reply[],
 *   pictures: string[], gifts: {id: string, words: Words}[], undo?: Change, redo?: Change, fleet: boolean}} Book
 * @typedef {{reply: string, signer: string, countdown?: number, frames: number}} Filming
 * @typedef {{signer: string, phase: string, countdown?: number, signing?: boolean, resting?: boolean, outcome?: string,
 *   failure?: string[], place: number, total: number, words?: Words, next?: string, takes: number, example?: string,
 *   saved: number, short?: string[]}} Run
 * @typedef {{state: string, hint?: string, display: boolean,
 *   stats: {camera_fps: number, effort: string, celsius?: number, unspoken: number}}} Health
 * @typedef {{done: boolean, zone: number[], mirrored: boolean, hand?: string, password: boolean}} Setup
 * @typedef {{counter: string, health: Health, setup: Setup, answer?: Answer, run?: Run, filming?: Filming,
 *   damage?: string[], edition: string}} View
 */

/** An entry is ready for strangers once so many people have signed it, each so many times. */
export const SIGNERS = 3;
export const TAKES = 3;

/** @type {<Answer>(path: string, query?: Record<string, string>) => Promise<Answer>} */
export const get = (path, query) => request("GET", path, { query });

/** @type {<Answer>(action: string, fields?: object) => Promise<Answer>} */
export const send = (action, fields = {}) => request("POST", `do/${action}`, { body: fields });

/** @type {<Answer>(use: string, file: File, query?: Record<string, string>) => Promise<Answer>} */
export const upload = (use, file, query) =>
  request("POST", `file/${use}`, { body: file, query: { name: file.webkitRelativePath || file.name, ...query } });

/** @param {Change} change */
export const nameOf = ({ action, subject }) => word(`change-${action}`, { subject });

/**
 * Undoes the change that made a version, or with "redo" takes that back.
 * @type {(direction: "undo" | "redo", hash: string) => Promise<void>}
 */
export async function travel(direction, hash) {
  /** @type {Receipt} */
  const receipt = await send(direction, { hash });
  toast(word(`did-${direction}`, { change: nameOf(receipt) }));
}

/**
 * Says what has been done, and offers to undo it.
 * @type {(receipt: Receipt, message?: string) => void}
 */
export function confirmChange(receipt, message) {
  const { hash } = receipt;
  if (hash) toast(message ?? word("did", { change: nameOf(receipt) }), () => travel("undo", hash));
  else toast(message ?? word("unchanged"));
}

/** @type {(action: string, fields?: object) => Promise<void>} */
export const change = async (action, fields) => confirmChange(await send(action, fields));

/**
 * Returns a test of whether a text is one that a search field finds. The server does the searching, so that
 * it compares spellings as all the rest of Bayan does.
 * @type {(field: HTMLInputElement, redraw: () => void) => {finds: (text: string) => boolean, refresh: () => void}}
 */
export function searchIn(field, redraw) {
  /** @type {Set<string> | undefined} */
  let found;
  const refresh = async () => {
    const sought = field.value;
    /** @type {string[] | undefined} */
    const texts = sought.trim() ? await get("search", { for: sought }) : undefined;
    if (sought !== field.value) return;
    found = texts && new Set(texts);
    redraw();
  };
  field.oninput = refresh;
  return { finds: (text) => found?.has(text) ?? true, refresh };
}
