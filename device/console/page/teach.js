// The list of sentences to teach, and the ways of teaching them.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { action, emptyState, pager, row, typed } from "../../../internal/web/page/parts.js";
import { dropInto, onFiles, onSubmit } from "../../../internal/web/page/request.js";
import { change, confirmChange, searchIn, send, upload } from "./api.js";
import { openLesson } from "./lesson.js";
import { addVideos } from "./videos.js";

/** @import {Book, Receipt, Words} from "./api.js" */
/** @typedef {Receipt & {added: number, known: number, skipped?: string[]}} Imported */

export const PLACES = ["ministry", "classroom", "airport"];
const SECONDS_AN_ENTRY = 15;

/** @type {Book | undefined} */
let shownBook;
const redraw = () => shownBook && showTeach(shownBook);
const search = searchIn(input("planned-search"), redraw);
const paged = pager(redraw);

/** @param {Imported} imported */
function confirmImport(imported) {
  const { added, known, skipped = [] } = imported;
  confirmChange(imported, word("imported", { added, known, skipped: skipped.length }));
  fill("skipped", skipped, () => (skipped.length === 0 ? [] : [
    make("small", {}, word("skippedRows")),
    make("ul", {}, ...skipped.slice(0, 20).map((text) => make("li", {}, typed(text)))),
  ]));
}

/** @param {Words} words */
const plannedRow = (words) =>
  make("li", {},
    row(
      make("div", { className: "grow" }, typed(words.text), make("small", {}, typed(words.english))),
      action("teachOne", "photo", () => openLesson(words), "quiet"),
      action("remove", "bin", () => change("unplan", { text: words.text }), "quiet")));

/** @param {Book} book */
export function showTeach(book) {
  if (book !== shownBook && input("planned-search").value) search.refresh();
  shownBook = book;
  const count = book.planned.length;
  const { shown, more } = paged(book.planned.filter(({ text }) => search.finds(text)));
  fill("planned-title", count, () => [word("planned", { count })]);
  fill("owed", count, () => [count > 0 && word("owed", { minutes: Math.ceil((count * SECONDS_AN_ENTRY) / 60) })]);
  fill("planned", [shown, count], () =>
    shown.length > 0 ? [make("ol", {}, ...shown.map(plannedRow)), more] : [emptyState(count > 0 ? "noMatch" : "noPlanned")]);
  fill("suggestions", PLACES, () =>
    PLACES.map((place) => action(place, "", async () => confirmImport(await send("suggest", { place })))));
}

onSubmit(element("start"), async () => {
  await send("run", { signer: input("signer").value, shared: input("shared").checked });
  input("shared").checked = false; // Each signer agrees for themselves.
});
onSubmit(element("paste-form"), async () => {
  confirmImport(await upload("list", new File([input("paste").value], "list.tsv")));
  input("paste").value = "";
});
onFiles(input("list"), async ([file]) => confirmImport(await upload("list", file)));
dropInto(element("listing"), input("list"));
onFiles(input("folder"), (files) => {
  const videos = files.filter(({ name }) => !/^\.|^(Thumbs\.db|desktop\.ini)$/.test(name));
  videos.sort((a, b) => a.webkitRelativePath.localeCompare(b.webkitRelativePath));
  const query = { mirrored: String(input("folder-mirrored").checked), shared: String(input("folder-shared").checked) };
  return addVideos(videos, query, "folder-report");
});
