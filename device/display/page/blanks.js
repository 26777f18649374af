// The blanks of a prepared reply, which staff fill by touch.

import { element, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { showDigits } from "./keyboard.js";

const BLANK = /\{(amount|date|number|مبلغ|تاريخ|رقم)\}/;
/** @type {Record<string, string>} */
const KINDS = { مبلغ: "amount", تاريخ: "date", رقم: "number" };
const LONGEST = 24; // characters

const dialog = /** @type {HTMLDialogElement} */ (element("blanks"));

/**
 * Returns the parts of a text, with something made for each blank.
 * @type {(text: string, blank: (label: string, place: number) => HTMLElement) => (HTMLElement | string)[]}
 */
const partsOf = (text, blank) =>
  text.split(BLANK).map((part, i) => (i % 2 === 0 ? part : blank(word(KINDS[part] ?? part), (i - 1) / 2)));

/**
 * Returns a text with each blank marked, and named or filled.
 * @type {(text: string, values?: string[]) => (HTMLElement | string)[]}
 */
export const withBlanks = (text, values = []) =>
  partsOf(text, (label, place) => make("bdi", { className: "blank" }, values[place] ?? label));

export const closeBlanks = () => dialog.close();

/**
 * Returns the values for a text's blanks, or nothing if staff give up. Values that are given are shown to be checked.
 * @type {(text: string, values?: string[]) => Promise<string[] | undefined>}
 */
export async function askForBlanks(text, values = []) {
  if (!BLANK.test(text)) return [];
  /** @type {(label: string, place: number) => HTMLElement} */
  const field = (label, place) => make("input", {
    dir: "ltr", inputMode: "none", autocomplete: "off", required: true, pattern: ".*\\S.*", maxLength: LONGEST,
    ariaLabel: label, placeholder: label, value: values[place] ?? "",
  });
  element("sentence").replaceChildren(...make("p", {}, ...partsOf(text, field)).childNodes);
  const fields = [...element("sentence").querySelectorAll("input")];
  showDigits(element("digits"), () => fields.find((input) => input === document.activeElement) ?? fields[0]);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(undefined);
    element("filling").onsubmit = (event) => {
      event.preventDefault();
      resolve(fields.map(({ value }) => value.trim()));
      dialog.close();
    };
  });
}

element("close").onclick = closeBlanks;
