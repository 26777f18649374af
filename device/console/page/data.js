// Whose takes are kept, copies of the phrasebook, and its base.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, emptyState, row, typed } from "../../../internal/web/page/parts.js";
import { onFiles, onSubmit } from "../../../internal/web/page/request.js";
import { change, confirmChange, send, upload } from "./api.js";

/** @import {Book} from "./api.js" */

/** @type {Book | undefined} */
let shownBook;

/** @type {(signer: string, count: number) => void} */
function forget(signer, count) {
  const work = async () => {
    await send("forget", { signer });
    for (const id of ["signer", "lesson-signer", "film-signer"]) input(id).value = "";
    toast(word("forgotten", { signer }));
  };
  confirm({ title: word("forgetWho", { signer }), says: [word("forgetNote", { count })], yes: "deleteForGood", work });
}

/** @type {(book: Book, signer: string) => HTMLElement} */
function signerRow({ entries }, signer) {
  const count = entries.reduce((total, { takes }) => total + (takes[signer] ?? 0), 0);
  return make("li", {},
    row(
      make("div", { className: "grow" }, typed(signer), make("small", {}, word(count > 0 ? "takeCount" : "noLiveTakes", { count }))),
      action("forget", "bin", () => forget(signer, count))));
}

/** @param {Book} book */
export function showData(book) {
  if (book.language !== shownBook?.language) input("sign-language").value = book.language;
  shownBook = book;
  input("purge").disabled = !book.undo && !book.redo;
  fill("signers", [book.hash, book.signers], () => [
    book.signers.length > 0 ? make("ul", {}, ...book.signers.map((signer) => signerRow(book, signer))) : emptyState("noSigners"),
  ]);
}

/**
 * Asks before the entries that were not taught here are replaced.
 * @type {(key: string, work: () => Promise<void>) => void}
 */
function rebase(key, work) {
  const entries = shownBook?.entries ?? [];
  const kept = entries.filter(({ takes, held }) => held + Object.keys(takes).length > 0).length;
  const says = [word("rebaseNote", { gone: entries.length - kept, kept })];
  confirm({ title: word(key), says, yes: "goOn", work, harmless: true });
}

onSubmit(element("empty"), () => rebase("startEmpty", () => change("empty", { language: input("sign-language").value })));
element("starter").onclick = () => rebase("addStarter", () => change("starter"));
onFiles(input("import"), ([file]) =>
  confirm({
    title: word("importWhat", { name: file.name }),
    says: [word("importNote", { count: shownBook?.entries.length })],
    yes: "import",
    work: async () => confirmChange(await upload("phrasebook", file)),
    harmless: true,
  }));
element("purge").onclick = () =>
  confirm({
    title: word("purge"),
    says: [word("purgeNote")],
    yes: "deleteForGood",
    work: async () => {
      await send("purge");
      toast(word("purged"));
    },
  });
