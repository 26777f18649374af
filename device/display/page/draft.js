// What the visitor has signed that is not yet spoken: a line of words, its choices, and a spelling.

import { button, icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { tile } from "./gallery.js";
import { touch } from "./link.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Counter} from "./link.js" */

const GAP = "؟";

/** @type {(parts: string[], chip: (part: string, place: number) => HTMLElement) => HTMLElement} */
function row(parts, chip) {
  const number = parts.every((part) => /^\p{Nd}+$/u.test(part));
  return make("div", { className: "chips", dir: number ? "ltr" : "rtl", lang: "ar" }, ...parts.map(chip));
}

/**
 * Returns a button for each part of a line, which removes it.
 * @type {(counter: Counter, line: string, parts: string[]) => HTMLElement}
 */
function chips(counter, line, parts) {
  return row(parts, (part, index) =>
    make("button", {
      type: "button",
      className: part === GAP ? "gap" : "",
      ariaLabel: `${word("remove")} ${part === GAP ? word("unread") : part}`,
      onclick: () => touch(counter, "edit", { line, action: "remove", text: part, index }),
    }, part.trim() || "\u00a0"));
}

/** @type {(counter: Counter, line: string, action: string, symbol: string) => HTMLElement} */
const editButton = (counter, line, action, symbol) => button(action, symbol, () => touch(counter, "edit", { line, action }));

/** @type {(counter: Counter, line: string, parts: string[]) => HTMLElement} */
function sayButton(counter, line, parts) {
  const say = () => touch(counter, "edit", { line, action: "say", text: counter.refined });
  return button("say", "say", say, { className: "main", disabled: parts.includes(GAP) });
}

/** @type {(counter: Counter) => Child} */
const shakeNote = ({ shake }) => shake && make("p", { className: "held" }, icon("warning"), word("shake"));

/** @type {(counter: Counter) => Child} */
function offered(counter) {
  const buttons = counter.offers?.map(({ id, text }) =>
    make("button", { type: "button", name: "offer", lang: "ar", onclick: () => touch(counter, "choose", { action: "offer", entry: id }) }, text));
  return buttons && make("div", { className: "row" }, make("span", {}, word("offer")), ...buttons);
}

/** @type {(counter: Counter) => Child[]} */
export function lineOfWords(counter) {
  const { words, refined, waits, shake } = counter;
  if (!words) return [];
  const open = words.includes(GAP);
  let note = waits ? "waits" : "soon";
  if (open) note = "gap";
  return [
    chips(counter, "words", words),
    shakeNote(counter),
    make("div", { className: "row" },
      refined && make("p", { className: "joined", dir: "rtl" }, refined),
      open ? button("signAgain", "again", () => touch(counter, "choose")) : sayButton(counter, "words", words),
      editButton(counter, "words", "clear", "cross")),
    offered(counter),
    (open || !shake) && make("small", {}, word(note)),
  ];
}

/** @type {(counter: Counter) => Child[]} */
export function spellingOf(counter) {
  const { letters, spelling } = counter;
  if (!letters) return [];
  return [
    chips(counter, "spelling", letters),
    make("div", { className: "row" },
      make("p", { className: "joined", dir: "auto" }, spelling),
      sayButton(counter, "spelling", letters),
      editButton(counter, "spelling", "space", ""),
      editButton(counter, "spelling", "clear", "cross")),
    make("small", {}, word("spelled")),
  ];
}

/** @type {(counter: Counter) => Child[]} */
export function previewOf({ preview }) {
  return preview ? [row(preview, (part) => make("span", { className: part === GAP ? "gap" : "" }, part))] : [];
}

/**
 * Returns the choices for an unsure sign. In a line they are shown under all of it, so that none hides that
 * more was signed.
 * @type {(counter: Counter) => Child[]}
 */
export function choicesOf(counter) {
  const { choices, words } = counter;
  if (!choices) return [];
  const remove = () => touch(counter, "edit", { line: "words", action: "remove", text: GAP, index: words?.indexOf(GAP) });
  const tiles = choices.map((entry) => tile(counter, entry, () => touch(counter, "choose", { entry: entry.id })));
  return [
    make("div", { className: "question" },
      words && chips(counter, "words", words),
      shakeNote(counter),
      counter.why && make("p", { className: "why" }, word(`why-${counter.why}`)),
      make("div", { className: "row" },
        make("h2", {}, word(words ? "gapChoices" : "choices")),
        words ? button("signAgain", "again", () => touch(counter, "choose")) : button("none", "cross", () => touch(counter, "choose")),
        words && button("removeGap", "cross", remove)),
      offered(counter)),
    make("div", { className: "tiles" }, ...tiles),
  ];
}
