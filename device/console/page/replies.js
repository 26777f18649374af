// Staff's prepared replies.

import { button, element, fill, icon, input, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { filmAt } from "../../../internal/web/page/film.js";
import { word } from "../../../internal/web/page/language.js";
import { showDialog } from "../../../internal/web/page/notice.js";
import { action, badge, emptyState, row, typed } from "../../../internal/web/page/parts.js";
import { onSubmit } from "../../../internal/web/page/request.js";
import { change, confirmChange, send } from "./api.js";
import { askConsent } from "./film.js";
import { PLACES } from "./teach.js";

/** @import {Book, Receipt, Reply} from "./api.js" */

const BLANKS = { amount: "{مبلغ}", date: "{تاريخ}", number: "{رقم}" };

const form = /** @type {HTMLFormElement} */ (element("reply-form"));

/** @param {Reply} reply */
function edit({ text, english = "", picture = "" }) {
  input("reply-text").value = text;
  input("reply-english").value = english;
  for (const choice of element("pictures").querySelectorAll("input")) choice.checked = choice.value === picture;
  input("reply-english").focus();
}

/** @param {Reply} reply */
function play({ text }) {
  const player = showDialog(text, filmAt(address("film", { reply: text })), row(button("close", "", () => player.close())));
}

/** @param {Reply} reply */
function replyRow(reply) {
  const { text, english, picture, signer } = reply;
  return make("li", {},
    row(
      picture && icon(picture),
      make("div", { className: "grow" }, typed(text), make("small", {}, typed(english))),
      signer && badge("good", word("filmedBy", { signer })),
      signer && action("watch", "play", () => play(reply), "quiet"),
      signer && action("deleteFilm", "", () => change("delete-film", { text }), "quiet"),
      !signer && action("film", "photo", () => askConsent(text), "quiet"),
      action("edit", "pen", () => edit(reply), "quiet"),
      action("remove", "bin", () => change("delete-reply", { text }), "quiet")));
}

/** @param {string} value */
const pictureChoice = (value) =>
  make("label", { className: "check" },
    make("input", { type: "radio", name: "picture", value, defaultChecked: value === "", ariaLabel: word(`picture-${value}`) }),
    value ? icon(value) : word("picture-"));

/** @param {string} blank */
function insert(blank) {
  const field = input("reply-text");
  field.setRangeText(blank, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.focus();
}

/** @param {string} place */
async function suggest(place) {
  /** @type {Receipt & {added: number, known: number}} */
  const receipt = await send("suggest-replies", { place });
  confirmChange(receipt, word("imported", { added: receipt.added, known: receipt.known, skipped: 0 }));
}

/** @param {Book} book */
export function showReplies({ replies, pictures }) {
  fill("replies", replies, () => [replies.length > 0 ? make("ol", {}, ...replies.map(replyRow)) : emptyState("noReplies")]);
  fill("pictures", pictures, () => ["", ...pictures].map(pictureChoice));
  fill("reply-suggestions", PLACES, () => PLACES.map((place) => action(place, "", () => suggest(place))));
  fill("blanks", BLANKS, () => [
    make("small", {}, word("addBlank")),
    ...Object.entries(BLANKS).map(([key, blank]) => button(key, "plus", () => insert(blank))),
  ]);
}

onSubmit(form, async () => {
  const picture = new FormData(form).get("picture");
  await change("reply", { text: input("reply-text").value, english: input("reply-english").value, picture });
  form.reset();
});
