// How the console and the hub ask things of their server, and say what came of it.

import { icon, make } from "./dom.js";
import { address } from "./events.js";
import { word } from "./language.js";

/** The server's reason for not doing something, in the page's language. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} [status] is zero if the server did not answer.
   */
  constructor(reason, status = 0) {
    super(reason);
    this.status = status;
  }
}

/**
 * Returns the server's answer, or throws its Refusal. A body that is no file is sent as JSON.
 * @template Answer
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, query?: Record<string, string>}} [parts]
 * @returns {Promise<Answer>}
 */
export async function request(method, path, { body, query = {} } = {}) {
  const url = location.origin + address(`/${path}`, query);
  const headers = { "Accept-Language": document.documentElement.lang };
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, { method, headers, body: content }).catch(() => {
    throw new Refusal(word("noAnswer"));
  });
  const text = await response.text();
  if (response.status === 401) dispatchEvent(new Event("signedout"));
  if (!response.ok) throw new Refusal(text.trim(), response.status);
  return text && JSON.parse(text);
}

/** @type {(control: Element) => Element} */
const placeOf = (control) => control.closest(".row, .actions") ?? control;

/**
 * Shows a reason beside the control that caused it.
 * @type {(control: Element, reason: string) => void}
 */
export function refuse(control, reason) {
  clearRefusals();
  const message = make("p", { className: "refusal", role: "alert" }, icon("warning"), make("span", {}, reason));
  placeOf(control).after(message);
  message.scrollIntoView({ block: "nearest" });
}

export function clearRefusals() {
  for (const old of document.querySelectorAll(".refusal")) old.remove();
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Refusal ? error.message : word("failed"));

/**
 * Does what a control asks for. A second tap while it is under way does nothing.
 * @type {(control: Element, work: () => unknown) => Promise<void>}
 */
export async function act(control, work) {
  if (control.ariaBusy === "true") return;
  clearRefusals();
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) reportError(error);
    refuse(control, reasonOf(error));
  } finally {
    control.ariaBusy = "false";
  }
}

const QUICK = 500; // milliseconds
const NEAR = 30; // pixels

/** @type {MouseEvent | undefined} */
let lastClick;

/** @param {MouseEvent} event */
function isSecondClick(event) {
  const last = lastClick;
  lastClick = event;
  const byKeyboard = event.detail === 0;
  if (!last || byKeyboard) return false;
  return event.timeStamp - last.timeStamp < QUICK && Math.hypot(event.x - last.x, event.y - last.y) < NEAR;
}

/**
 * Has a button act. The second click of a double one is ignored, since another row may have taken its place.
 * @type {(control: HTMLElement, work: () => unknown) => HTMLElement}
 */
export function onClick(control, work) {
  control.onclick = (event) => {
    if (!isSecondClick(event)) act(control, work);
  };
  return control;
}

/**
 * Has a form act. It keeps what was typed, and the browser's own messages, which are not in the page's
 * language, stay out of it.
 * @type {(form: HTMLElement, work: () => unknown) => void}
 */
export function onSubmit(form, work) {
  form.toggleAttribute("novalidate", true);
  form.onsubmit = (event) => {
    event.preventDefault();
    act(form.querySelector("[type=submit]") ?? form, work);
  };
}

/**
 * Has a file input act on all that is chosen in it.
 * @type {(chooser: HTMLInputElement, work: (files: File[]) => unknown) => void}
 */
export function onFiles(chooser, work) {
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length > 0) act(chooser.closest("label") ?? chooser, () => work(files));
  };
}

/**
 * Has files that are dropped on a part of the page count as chosen in an input.
 * @type {(target: HTMLElement, chooser: HTMLInputElement) => void}
 */
export function dropInto(target, chooser) {
  target.addEventListener("drop", (event) => {
    chooser.files = event.dataTransfer?.files ?? null;
    chooser.dispatchEvent(new Event("change"));
  });
}
