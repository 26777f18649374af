// A keyboard on the screen, since a kiosk's browser has none.

import { icon, make } from "../../web/page/dom.js";
import { inEnglish, word } from "../../web/page/language.js";

const ARABIC = ["١٢٣٤٥٦٧٨٩٠أإآ", "ضصثقفغعهخحجدذ", "شسيبلاتنمكط؟", "ئءؤرىةوزظ."];
const LATIN = ["1234567890-", "qwertyuiop@", "asdfghjkl'?", "zxcvbnm,."];

/**
 * Fills an element with keys that type into an input.
 * @type {(keys: HTMLElement, input: HTMLInputElement, latin?: boolean) => void}
 */
export function showKeys(keys, input, latin = inEnglish()) {
  /** @type {(edit: (text: string) => string) => () => void} */
  const typing = (edit) => () => {
    input.value = edit(input.value).slice(0, input.maxLength);
    input.scrollLeft = (input.matches(":dir(rtl)") ? -1 : 1) * input.scrollWidth;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @type {(face: Node | string, onclick: () => void, properties?: object) => HTMLElement} */
  const key = (face, onclick, properties = {}) => make("button", { type: "button", onclick, ...properties }, face);
  const rows = (latin ? LATIN : ARABIC).map((row) => [...row].map((letter) => key(letter, typing((text) => text + letter))));
  rows.push([
    key(latin ? "عربي" : "ABC", () => showKeys(keys, input, !latin), { name: "script" }),
    key(word("space"), typing((text) => `${text} `), { className: "wide" }),
    key(icon("erase"), typing((text) => [...text].slice(0, -1).join("")), { ariaLabel: word("remove") }),
  ]);
  keys.replaceChildren(...rows.map((row) => make("div", {}, ...row)));
}
