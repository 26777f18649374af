// What needs an operator's eye: held takes, visitors' gifts, entries that lack signers, and those that look alike.

import { element, fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { toast } from "../../../internal/web/page/notice.js";
import { action, emptyState, pager, percent, row, table, typed } from "../../../internal/web/page/parts.js";
import { change, get, send } from "./api.js";
import { entryButton, readiness } from "./book.js";
import { takeTile } from "./editor.js";
import { skeleton } from "./skeleton.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Book, Entry, Take} from "./api.js" */
/** @typedef {{first: string, second: string, similarity: number}} Pair */

const AT_ONCE = 5; // entries or gifts, whose takes all play

/** @type {Book | undefined} */
let shownBook;
/** @type {Pair[]} */
let pairs = [];
const redraw = () => shownBook && showReview(shownBook);
const pagedCoverage = pager(redraw, 20);
const pagedPairs = pager(redraw, 20);

/** @param {string} id */
const example = (id) => make("div", { className: "take" }, skeleton(id), word("usualWay"));

/** @param {Entry} entry */
function heldOf(entry) {
  const tiles = make("div", { className: "takes" }, example(entry.id));
  get("takes", { entry: entry.id }).then((/** @type {Take[]} */ takes) =>
    tiles.append(...takes.filter(({ held }) => held).map((take) => takeTile(entry.id, take))));
  return make("div", {}, entryButton(entry), tiles);
}

/** @type {(book: Book) => Child[]} */
function giftsOf({ gifts, entries }) {
  const parts = gifts.slice(0, AT_ONCE).map(({ id, words }) => {
    const entry = entries.find(({ text }) => text === words.text);
    const reject = async () => {
      await send("reject-gift", { id });
      toast(word("giftDeleted"));
    };
    const answers = row(action("acceptGift", "tick", () => change("accept-gift", { id })), action("rejectGift", "bin", reject, "quiet"));
    return make("div", {},
      make("strong", {}, typed(words.text)),
      make("div", { className: "takes" }, entry && example(entry.id), make("div", { className: "take" }, skeleton("", id), answers)));
  });
  return [make("h2", {}, word("giftsTitle", { count: gifts.length })), make("small", {}, word("giftsNote")), ...parts];
}

/** @param {Book} book */
function showCoverage({ entries }) {
  const lacking = entries.filter(({ trained, ready }) => !trained && !ready).reverse();
  const signers = [...new Set(entries.flatMap(({ takes }) => Object.keys(takes)))].sort();
  const { shown, more } = pagedCoverage(lacking);
  const rows = () => shown.map((entry) => [entryButton(entry), ...signers.map((name) => String(entry.takes[name] ?? "–")), readiness(entry)]);
  fill("coverage", [shown, signers, lacking.length], () =>
    shown.length > 0 ? [make("small", {}, word("coverageNote")), table([word("entry"), ...signers, ""], rows()), more] : [emptyState("allReady")]);
}

/** @param {Book} book */
function showPairs({ entries }) {
  const byID = new Map(entries.map((entry) => [entry.id, entry]));
  const known = pairs.flatMap(({ first, second, similarity }) => {
    const [a, b] = [byID.get(first), byID.get(second)];
    return a && b ? [{ a, b, similarity, trained: a.trained && b.trained }] : [];
  });
  known.sort((p, q) => Number(p.trained) - Number(q.trained) || q.similarity - p.similarity);
  const { shown, more } = pagedPairs(known);
  const headings = ["entry", "confusedWith", "likeness"].map((key) => word(key));
  const rows = () => shown.map(({ a, b, similarity }) => [entryButton(b), entryButton(a), percent(similarity)]);
  fill("alike", shown, () =>
    shown.length > 0 ? [make("small", {}, word("alikeNote")), table(headings, rows()), more] : [emptyState("noneAlike")]);
}

async function fetchPairs() {
  pairs = await get("alike");
  redraw();
}

/** @param {Book} book */
export function showReview(book) {
  if (book.hash !== shownBook?.hash) fetchPairs();
  shownBook = book;
  const held = book.entries.filter((entry) => entry.held > 0).slice(-AT_ONCE);
  fill("held", held, () => (held.length > 0 ? [make("small", {}, word("heldNote")), ...held.map(heldOf)] : [emptyState("noneHeld")]));
  element("gifts").hidden = book.gifts.length === 0;
  fill("gifts", book.gifts, () => giftsOf(book));
  showCoverage(book);
  showPairs(book);
}
