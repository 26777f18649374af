// A keyboard on the screen, since a kiosk's browser has none.

import { icon, make } from "../../../internal/web/page/dom.js";
import { inEnglish, word } from "../../../internal/web/page/language.js";
import { inOrder, mayReverse } from "../../../internal/web/page/order.js";

const ARABIC = ["١٢٣٤٥٦٧٨٩٠أإآ", "ضصثقفغعهخحجدذ", "شسيبلاتنمكط؟", "ئءؤرىةوزظ."];
const LATIN = ["1234567890-", "qwertyuiop@", "asdfghjkl'?", "zxcvbnm,."];
const DIGITS = ["123/", "456:", "789."];

/**
 * Types at the caret, over any selection. With no text it erases.
 * @type {(input: HTMLInputElement, text: string) => void}
 */
function type(input, text) {
  input.focus();
  // These commands are the only ones that keep the caret in view, and respect the input's greatest length.
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @type {(face: Node | string, onclick: () => void, properties?: object) => HTMLElement} */
function key(face, onclick, properties = {}) {
  const keepCaret = (/** @type {Event} */ event) => event.preventDefault();
  return make("button", { type: "button", onclick, onmousedown: keepCaret, ...properties }, face);
}

/** @type {(input: () => HTMLInputElement) => HTMLElement} */
const eraseKey = (input) => key(icon("erase"), () => type(input(), ""), { ariaLabel: word("remove") });

/** @type {(row: string, input: () => HTMLInputElement) => HTMLElement[]} */
const keysOf = (row, input) => [...row].map((letter) => key(letter, () => type(input(), letter)));

/** @type {(keys: HTMLElement, rows: HTMLElement[][]) => void} */
const showRows = (keys, rows) => keys.replaceChildren(...rows.map((row) => make("div", {}, ...row)));

/**
 * Fills an element with keys that type into an input.
 * @type {(keys: HTMLElement, input: HTMLInputElement, latin?: boolean) => void}
 */
export function showKeys(keys, input, latin = inEnglish()) {
  const rows = (latin ? LATIN : ARABIC).map((row) => keysOf(row, () => input));
  rows.push([
    key(latin ? "عربي" : "ABC", () => showKeys(keys, input, !latin), { name: "script" }),
    key(word("space"), () => type(input, " "), { className: "wide" }),
    eraseKey(() => input),
  ]);
  showRows(keys, rows);
}

/**
 * Fills an element with the keys for an amount, a date or a number.
 * @type {(keys: HTMLElement, input: () => HTMLInputElement) => void}
 */
export function showDigits(keys, input) {
  const rows = DIGITS.map((row) => keysOf(row, input));
  rows.push([...keysOf("-0", input), key(word("space"), () => type(input(), " ")), eraseKey(input)]);
  showRows(keys, rows);
}

/**
 * Shows a text as it will be read, where the input that it is typed in may reverse its numbers.
 * @type {(echo: HTMLElement, text: string) => void}
 */
export function showOrder(echo, text) {
  echo.replaceChildren(...(mayReverse(text) ? [inOrder(text)] : []));
}
