// The phrasebook: its entries, how ready each is, and what can be done to them.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { word } from "../../../internal/web/page/language.js";
import { act, input, onFiles, upload } from "./api.js";
import { onSound } from "./sound.js";
import { prepare, readWords, writeWords } from "./teach.js";

/** @import {Book, Entry} from "./api.js" */

const PAGE = 50;
const editor = /** @type {HTMLDialogElement} */ (element("editor"));

/** @type {Book | undefined} */
let book;
let shown = PAGE;
/** @type {{id: string, recording?: string}} */
let edited = { id: "" };

/** @param {string | undefined} recording empty to delete it */
function setRecording(recording, had = false) {
  edited.recording = recording;
  element("edit-recorded").hidden = !(recording ?? had);
}

/** @param {Entry} entry */
function edit(entry) {
  edited = { id: entry.id };
  setRecording(undefined, entry.recorded);
  writeWords("edit", entry);
  Object.assign(element("guide"), { hidden: false, src: address("guide", { entry: entry.id }) });
  editor.showModal();
}

/** @param {Entry} entry */
function readiness({ signers, ready, new: fresh }) {
  if (!fresh) return make("small", {}, word("trained"), signers > 0 && ` + ${word("signers")}: ${signers}`);
  return make("small", { className: ready ? "good" : "bad" }, icon(ready ? "tick" : "warning"),
    `${word(ready ? "isReady" : "notReady")} · ${word("signers")}: ${signers}/3`);
}

/** @param {Book} [latest] */
export function showBook(latest = book) {
  book = latest;
  if (!book) return;
  const { language, entries, signers } = book, sought = input("search").value.trim().toLowerCase();
  const found = entries.filter(({ text, english }) => `${text} ${english}`.toLowerCase().includes(sought));
  fill("summary", [language, entries.length], () => [`${entries.length} ${word("entries")} · ${word("signLanguage")}: `, make("bdi", {}, language)]);
  fill("entries", [found.slice(0, shown), found.length], () => [
    ...found.slice(0, shown).map((entry) =>
      make("li", {},
        make("div", { className: "grow" }, make("strong", {}, make("bdi", {}, entry.text)), " ", make("bdi", { lang: "en" }, entry.english), make("br", {}), readiness(entry)),
        button("addSigner", "person", () => prepare(entry)), button("edit", "", () => edit(entry)),
        button("remove", "cross", () => act("delete", { id: entry.id })))),
    found.length > shown && make("li", {}, button("more", "", () => {
      shown += PAGE;
      showBook();
    })),
  ]);
  fill("signers", signers, () => signers.map((signer) =>
    make("button", { type: "button", className: "bad", onclick: () => confirm(`${word("forGood")} ${signer}`) && act("forget", { signer }) },
      `${word("forget")} ${signer}`)));
}

element("search").oninput = () => showBook();
element("undo").onclick = () => act("undo");
element("starter").onclick = () => confirm(word("replaces")) && act("starter");
element("redo").onclick = () => act("redo");
element("purge").onclick = () => confirm(word("purges")) && act("purge");
element("empty").onsubmit = (event) => {
  event.preventDefault();
  if (confirm(word("replaces"))) act("empty", { name: input("sign-language").value });
};
element("edit").onsubmit = () => act("edit", { ...readWords("edit"), ...edited });
element("edit-cancel").onclick = () => editor.close();
element("unrecord").onclick = () => setRecording("");
element("guide").onerror = () => Object.assign(element("guide"), { hidden: true });
onFiles("import", async (file) => confirm(word("replaces")) && upload("phrasebook", file));
editor.onclose = onSound("edit-record", (recording) => setRecording(recording));
