// The fields and forms of the hub's dialogs.

import { button, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { showDialog } from "../../../internal/web/page/notice.js";
import { row } from "../../../internal/web/page/parts.js";
import { onSubmit } from "../../../internal/web/page/request.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */

/** @typedef {[value: string, text: string]} Choice */

/** @param {Choice} choice */
export const option = ([value, textContent]) => make("option", { value, textContent });

/**
 * Gives a list its choices. What was chosen stays so, if it is still among them.
 * @type {(id: string, choices: Choice[]) => string}
 */
export function offer(id, choices) {
  const chosen = input(id).value;
  fill(id, choices, () => choices.map(option));
  if (choices.some(([value]) => value === chosen)) input(id).value = chosen;
  return input(id).value;
}

/** @type {(key: string, control: HTMLElement, hint?: string) => HTMLElement} */
export const labelled = (key, control, hint) =>
  make("div", {}, make("label", {}, make("span", {}, word(key)), control), hint && make("small", {}, word(hint)));

/** @type {(name: string, value?: string, properties?: object) => HTMLElement} */
export const textField = (name, value = "", properties = {}) =>
  make("input", { name, value, dir: "auto", autocomplete: "off", ...properties });

/** @type {(text: Child, properties: object) => HTMLElement} */
export const checkBox = (text, properties) =>
  make("label", { className: "check" }, make("input", { type: "checkbox", ...properties }), text);

/**
 * Shows a form, which closes once its work is done and keeps what was typed if that is refused. The work returns
 * what to do after it has closed.
 * @type {(title: string, yes: string, fields: Child[], work: (given: FormData) => Promise<() => void>) => void}
 */
export function showForm(title, yes, fields, work) {
  const submit = make("button", { type: "submit", className: "main" }, word(yes));
  const form = /** @type {HTMLFormElement} */ (make("form", { className: "stack" }, ...fields));
  const shown = showDialog(title, form);
  form.append(row(submit, button("cancel", "", () => shown.close())));
  onSubmit(form, async () => {
    const afterwards = await work(new FormData(form));
    shown.close();
    afterwards();
  });
}

/** @type {(given: FormData, name: string) => string} */
export const textOf = (given, name) => String(given.get(name) ?? "").trim();

/** @type {(title: string, ...content: Child[]) => void} */
export function showNote(title, ...content) {
  const shown = showDialog(title, ...content, row(button("close", "", () => shown.close(), { className: "main" })));
}
