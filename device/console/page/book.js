// The phrasebook's entries, and how ready each is.

import { fill, icon, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { badge, emptyState, pager, row, typed } from "../../../internal/web/page/parts.js";
import { onClick } from "../../../internal/web/page/request.js";
import { nameOf, SIGNERS, searchIn, travel } from "./api.js";
import { openEditor } from "./editor.js";

/** @import {Book, Change, Entry} from "./api.js" */

/** @type {Book | undefined} */
let shownBook;
const redraw = () => shownBook && showBook(shownBook);
const search = searchIn(input("search"), redraw);
const paged = pager(redraw);

/** @param {Entry} entry */
export function readiness({ takes, ready, trained }) {
  const count = Object.keys(takes).length;
  if (trained) return badge("plain", word("trained"));
  if (ready) return badge("good", word("isReady"));
  return badge("warn", count < SIGNERS ? word("signersOf", { count, total: SIGNERS }) : word("disagree"));
}

/**
 * Returns an entry's texts, as a button that opens it.
 * @param {Entry} entry
 */
export const entryButton = (entry) =>
  make("button", { type: "button", className: "entry quiet grow", onclick: () => openEditor(entry) },
    make("span", {}, make("strong", {}, typed(entry.text)), make("small", {}, typed(entry.english))));

/** @param {Entry} entry */
const entryRow = (entry) =>
  make("li", {},
    row(
      entryButton(entry),
      entry.held > 0 && badge("warn", word("heldCount", { count: entry.held })),
      entry.recorded && badge("plain", word("recorded")),
      readiness(entry)));

/** @type {(direction: "undo" | "redo", hash: string, change?: Change) => HTMLElement | undefined} */
function travelButton(direction, hash, change) {
  if (!change) return;
  const label = word(`${direction}Named`, { change: nameOf(change) });
  const control = make("button", { type: "button", name: direction }, icon(direction === "undo" ? "undo" : "again"), label);
  return onClick(control, () => travel(direction, hash));
}

/** @param {Book} book */
export function showBook(book) {
  if (book !== shownBook && input("search").value) search.refresh();
  shownBook = book;
  const { language, entries, hash, undo, redo } = book;
  const { shown, more } = paged(entries.filter(({ text }) => search.finds(text)));
  fill("summary", [language, entries.length], () => [word("summary", { count: entries.length, language })]);
  fill("history", [hash, undo, redo], () => [travelButton("undo", hash, undo), travelButton("redo", hash, redo)]);
  fill("entries", [shown, entries.length], () =>
    shown.length > 0 ? [make("ol", {}, ...shown.map(entryRow)), more] : [emptyState(entries.length > 0 ? "noMatch" : "noEntries")]);
}
