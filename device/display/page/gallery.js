// The signs that the counter understands, each played by the drawn signer.

import { button, element, fill, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { word } from "../../../internal/web/page/language.js";
import { showKeys } from "./keyboard.js";
import { touch } from "./link.js";

/** @import {Counter, Entry} from "./link.js" */

const PAGE = 24;
const KINDS = ["sentence", "word", "digit", "letter"];

/**
 * Returns the drawn signer's film of an entry. It gives way to a stand-in if the counter cannot send it.
 * @type {(counter: Counter, entry: string, standIn?: Node | string) => HTMLElement}
 */
export function guide({ name }, entry, standIn = "") {
  const src = address("guide", { counter: name, entry });
  // A browser has only a few connections, and a touch must not wait behind a page of films.
  const film = make("img", { loading: "lazy", fetchPriority: "low", alt: "", width: 360, height: 360, src });
  film.onerror = () => film.replaceWith(standIn);
  return film;
}

/** @type {(counter: Counter, entry: Entry, onclick: () => void) => HTMLElement} */
export function tile(counter, entry, onclick) {
  const blank = make("span", { className: "blank", ariaHidden: "true" }, entry.text.slice(0, 2));
  return make("button", { type: "button", className: "tile", value: entry.id, onclick },
    entry.guide ? guide(counter, entry.id, blank) : blank,
    make("bdi", { lang: "ar" }, entry.text),
    make("small", { lang: "en", dir: "ltr" }, entry.english));
}

/**
 * Shows in the gallery what has been spelled, so that a name can be picked letter by letter.
 * @type {(counter: Counter, close: () => void) => void}
 */
export function showSpelling(counter, close) {
  const { visit, letters = [], spelling } = counter;
  /** @type {(action: string, index?: number) => Promise<boolean>} */
  const edit = (action, index) => touch(counter, "edit", { line: "spelling", action, index });
  fill("gallery-spelling", [visit, letters], () => (letters.length === 0 ? [] : [
    make("p", { className: "text", dir: "auto" }, spelling),
    button("remove", "erase", () => edit("remove", letters.length - 1)),
    button("space", "", () => edit("space")),
    button("say", "say", async () => (await edit("say")) && close(), { className: "main" }),
  ]));
}

/**
 * Returns the entries that a search finds, sentences first.
 * @type {(counter: Counter, search: string) => Promise<{language?: string, entries: Entry[]}>}
 */
async function find({ name }, search) {
  /** @type {{language?: string, entries?: ?Entry[]}} */
  const catalog = await fetch(address("catalog", { counter: name, search }))
    .then((response) => response.json())
    .catch(() => ({}));
  const entries = (catalog.entries ?? []).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return { language: catalog.language, entries };
}

/**
 * Fills the gallery from the counter's catalog, ready to be shown.
 * @type {(counter: Counter, choose: (entry: Entry) => void) => Promise<void>}
 */
export async function fillGallery(counter, choose) {
  const search = /** @type {HTMLInputElement} */ (element("search")), tiles = element("tiles");
  search.value = "";
  search.onclick = () => showKeys(element("search-keys"), search);
  element("search-keys").replaceChildren();

  /** @param {Entry[]} found */
  const show = (found) => {
    tiles.append(...found.slice(0, PAGE).map((entry) => tile(counter, entry, () => choose(entry))));
    if (found.length <= PAGE) return;
    const more = button("more", "", () => {
      more.remove();
      show(found.slice(PAGE));
    });
    tiles.append(more);
  };
  const filter = async () => {
    const sought = search.value;
    const { language, entries } = await find(counter, sought);
    if (sought !== search.value) return; // A later search is under way.
    fill("sign-language", language, () => [language]);
    tiles.replaceChildren(entries.length ? "" : word("noMatch"));
    show(entries);
    tiles.scrollTop = 0;
  };
  search.oninput = filter;
  await filter();
}
