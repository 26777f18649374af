// What the console's server sends, and how the page asks things of it.

import { element } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";

/** @typedef {{text: string, english?: string, speech?: string, kind?: string}} Words */
/** @typedef {{text: string, confidence: number}} Candidate */
/** @typedef {{outcome: string, reason?: string, candidates: Candidate[], words: Candidate[]}} Answer */
/** @typedef {Words & {id: string, takes: number, signers: number, new: boolean, ready: boolean, recorded: boolean}} Entry */
/** @typedef {{text: string, english?: string, picture?: string, signer?: string}} Reply */
/** @typedef {{reply: string, signer: string, countdown?: number, frames: number}} Filming */
/** @typedef {{language: string, entries: Entry[], planned: Words[], signers: string[], replies: Reply[], pictures: string[]}} Book */
/**
 * @typedef {Words & {signer: string, signers: number, takes: {signer: string, verdict: string, detail?: string, shared?: boolean}[],
 *   owed: number, countdown?: number, resting: boolean, state: string, recorded: boolean, learnt: boolean, fleet: boolean}} Lesson
 */
/**
 * @typedef {{state: string, reason?: string, hint?: string, display: boolean, stats: {camera_fps: number, tracked_fps: number,
 *   frame_ms: number, effort: string, celsius?: number, outcomes: ?Record<string, number>, unspoken: number}}} Health
 */
/**
 * @typedef {{counter: string, networks: string, health: Health, zone: number[], answer?: Answer, lesson?: Lesson, filming?: Filming,
 *   busy: boolean, failure?: string, hash: string, undoable: boolean, redoable: boolean}} View
 */

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {unknown} error */
export const complain = (error) => element("refusal").replaceChildren(error instanceof Error ? error.message : String(error));

/**
 * Returns the response, or shows why there is none.
 * @type {(path: string, body: BodyInit) => Promise<Response | undefined>}
 */
export async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    element("refusal").replaceChildren();
    return response;
  } catch (error) {
    complain(error);
  }
}

/** @type {(action: string, fields?: object) => Promise<Response | undefined>} */
export const act = (action, fields = {}) => post(`do/${action}`, JSON.stringify(fields));

/** @type {(use: string, file: File) => Promise<Response | undefined>} */
export async function upload(use, file) {
  element("reading").hidden = false;
  const response = await post(address(`file/${use}`, { name: file.name, mirrored: String(input(`${use}-mirrored`)?.checked) }), file);
  element("reading").hidden = true;
  return response;
}

/**
 * Passes on each file that is chosen in an input, or dropped on a part of the page, until one fails.
 * @type {(id: string, each: (file: File) => Promise<unknown>, target?: HTMLElement) => void}
 */
export function onFiles(id, each, target) {
  /** @param {FileList | null | undefined} files */
  const take = async (files) => {
    for (const file of [...(files ?? [])]) if (!(await each(file))) break;
    input(id).value = "";
  };
  input(id).onchange = () => take(input(id).files);
  target?.addEventListener("drop", (event) => take(event.dataTransfer?.files));
}
