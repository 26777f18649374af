// The signs that the counter understands, each played by the drawn signer.

import { button, element, make } from "../../web/page/dom.js";
import { address } from "../../web/page/events.js";
import { word } from "../../web/page/language.js";
import { showKeys } from "./keyboard.js";

/** @import {Counter, Entry} from "./link.js" */

const PAGE = 24;
const KINDS = ["sentence", "word", "digit", "letter"];

/** @type {(counter: Counter, entry: string) => HTMLElement} */
export const film = ({ name }, entry) =>
  make("img", { loading: "lazy", alt: "", width: 360, height: 360, src: address("guide", { counter: name, entry }) });

/** @type {(counter: Counter, entry: Entry, onclick: () => void) => HTMLElement} */
export const tile = (counter, { id, text, english, guide }, onclick) =>
  make("button", { type: "button", className: "tile", value: id, onclick },
    guide ? film(counter, id) : make("span", { className: "blank", ariaHidden: "true" }, text.slice(0, 2)),
    make("bdi", { lang: "ar" }, text), make("small", { lang: "en", dir: "ltr" }, english));

/**
 * Returns a text as people search for it: with no vowels, case or hamza, and in Western digits.
 * @param {string} text
 */
const bare = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}ـ]/gu, "").replaceAll("ة", "ه").replaceAll("ى", "ي")
    .replace(/[٠-٩]/g, (digit) => String(digit.charCodeAt(0) & 15)).trim();

/** @type {(counter: Counter, choose: (entry: Entry) => void) => Promise<void>} */
export async function openGallery(counter, choose) {
  const search = /** @type {HTMLInputElement} */ (element("search")), tiles = element("tiles");
  search.value = "";
  search.onclick = () => showKeys(element("search-keys"), search);
  element("search-keys").replaceChildren();
  /** @type {{language?: string, entries?: ?Entry[]}} */
  const catalog = await fetch(address("catalog", { counter: counter.name })).then((response) => response.json()).catch(() => ({}));
  const entries = (catalog.entries ?? []).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  element("sign-language").textContent = catalog.language ?? "";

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
  const filter = () => {
    const found = entries.filter(({ text, english }) => bare(`${text} ${english ?? ""}`).includes(bare(search.value)));
    tiles.replaceChildren(found.length ? "" : word("noMatch"));
    show(found);
    tiles.scrollTop = 0;
  };
  search.oninput = filter;
  /** @type {HTMLDialogElement} */ (element("gallery")).showModal();
  filter();
}
