// The parts that the console and the hub are made of.

import { icon, make } from "./dom.js";
import { inEnglish, word } from "./language.js";
import { onClick } from "./request.js";

/** @import {Child} from "./dom.js" */

/**
 * Returns a button that shows its work's refusal beside itself.
 * @type {(key: string, picture: string, work: () => unknown, className?: string) => HTMLElement}
 */
export function action(key, picture, work, className = "") {
  const control = make("button", { type: "button", name: key, className }, picture !== "" && icon(picture), word(key));
  return onClick(control, work);
}

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => make("div", { className: "row" }, ...children);

/**
 * Returns a text that somebody typed, in its own direction.
 * @type {(text?: string) => HTMLElement}
 */
export const typed = (text) => make("bdi", {}, text);

/**
 * Returns a state, whose icon says what its colour does.
 * @type {(tone: "good" | "warn" | "bad" | "plain", text: string) => HTMLElement}
 */
export function badge(tone, text) {
  const picture = { good: "tick", warn: "clock", bad: "warning", plain: "" }[tone];
  return make("span", { className: `badge ${tone}` }, picture !== "" && icon(picture), text);
}

/** @type {(key: string, ...more: Child[]) => HTMLElement} */
export const emptyState = (key, ...more) => make("div", { className: "empty" }, make("p", {}, word(key)), ...more);

/**
 * Returns a table. On a phone each row becomes a card, with its headings beside its cells.
 * @type {(headings: string[], rows: Child[][]) => HTMLElement}
 */
export function table(headings, rows) {
  /** @type {(content: Child, column: number) => HTMLElement} */
  const cell = (content, column) => {
    const made = make("td", {}, content);
    made.dataset.heading = headings[column];
    return made;
  };
  return make("div", { className: "table" },
    make("table", {},
      make("thead", {}, make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)))),
      make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells.map(cell))))));
}

/**
 * Returns a list of facts, each with the key of its name. One with no value is left out.
 * @type {(facts: Record<string, Child>) => HTMLElement}
 */
export function facts(all) {
  const known = Object.entries(all).filter(([, value]) => value);
  return make("dl", {}, ...known.flatMap(([key, value]) => [make("dt", {}, word(key)), make("dd", {}, value)]));
}

/**
 * Returns a large figure under its name.
 * @type {(key: string, value: string, note?: string) => HTMLElement}
 */
export const tile = (key, value, note) =>
  make("div", { className: "tile" }, make("small", {}, word(key)), make("strong", {}, value), note && make("small", {}, note));

/** Arabic pages use the Gregorian calendar and Western digits, as their tables and files do. */
export const locale = () => (inEnglish() ? "en-GB" : "ar-u-ca-gregory-nu-latn");

/** @param {number} milliseconds since 1970 */
export const moment = (milliseconds) =>
  new Date(milliseconds).toLocaleString(locale(), { day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", hour12: false });

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return word("seconds", { count: Math.round(seconds) });
  return word("minutes", { count: Math.round(seconds / 60) });
}

/** @param {number} fraction */
export const percent = (fraction) => `${Math.round(100 * fraction)}%`;

/**
 * Shows a long list a page at a time. It returns the part to show, and a button for more if there is any.
 * @param {() => void} redraw
 */
export function pager(redraw, size = 50) {
  let count = size;
  /**
   * @template Item
   * @param {Item[]} items
   */
  return (items) => {
    const more = () => {
      count += 4 * size;
      redraw();
    };
    return { shown: items.slice(0, count), more: items.length > count && row(action("more", "down", more)) };
  };
}
