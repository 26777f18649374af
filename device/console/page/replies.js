// Staff's prepared replies, and the films in which the site's interpreter signs them.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { address } from "../../../internal/web/page/events.js";
import { filmAt, RATE } from "../../../internal/web/page/film.js";
import { word } from "../../../internal/web/page/language.js";
import { act, input, onFiles, upload } from "./api.js";

/** @import {Book, Filming, Reply} from "./api.js" */

const consent = /** @type {HTMLDialogElement} */ (element("film-consent"));
const player = /** @type {HTMLDialogElement} */ (element("player"));

let filmed = ""; // the reply that consent is being asked for
let uploads = 0; // One file may take the place of another of the same length.

/** @param {Reply} reply */
function edit({ text, english = "", picture = "" }) {
  input("reply-text").value = text;
  input("reply-english").value = english;
  for (const choice of element("pictures").querySelectorAll("input")) choice.checked = choice.value === picture;
  input("reply-english").focus();
}

/** @param {Reply} reply */
function askConsent({ text }) {
  filmed = text;
  input("film-agreed").checked = false; // It is given for each film.
  consent.showModal();
}

/** @param {Reply} reply */
function play({ text }) {
  element("player-film").replaceChildren(filmAt(address("film", { reply: text })));
  player.showModal();
}

/** @param {Reply} reply */
function row(reply) {
  const { text, english, picture, signer } = reply;
  return make("li", {},
    picture && icon(picture),
    make("div", { className: "grow" },
      make("strong", {}, make("bdi", {}, text)),
      make("small", {}, make("bdi", { lang: "en" }, english)),
      signer && make("small", { className: "good" }, `${word("filmedBy")} ${signer}`)),
    make("div", { className: "row" },
      signer && button("watch", "play", () => play(reply)),
      signer ? button("deleteFilm", "", () => act("delete-film", { text })) : button("film", "photo", () => askConsent(reply)),
      button("edit", "", () => edit(reply)),
      button("remove", "cross", () => act("delete-reply", { text }))));
}

/** @param {string} value */
const pictureChoice = (value) =>
  make("label", { className: "row" },
    make("input", { type: "radio", name: "picture", value, defaultChecked: value === "", ariaLabel: word(`picture-${value}`) }),
    value ? icon(value) : word("picture-"));

/** @param {Book} book */
export function showReplies({ replies, pictures }) {
  fill("replies", replies, () => (replies.length > 0 ? replies.map(row) : [make("li", {}, word("noReplies"))]));
  fill("pictures", pictures, () => ["", ...pictures].map(pictureChoice));
}

/** @param {Filming} [filming] */
export function showFilming(filming) {
  element("filming").hidden = !filming;
  element("preparing").hidden = Boolean(filming);
  const { reply, countdown, frames = 0 } = filming ?? {};
  const recording = countdown !== undefined;
  const made = !recording && frames > 0;
  fill("film-title", reply, () => [reply]);
  fill("film-preview", [made && frames, uploads], () => [made && filmAt("film")]);
  fill("film-length", Math.round(frames / RATE), () => [`${Math.round(frames / RATE)} ${word("seconds")}`]);
  fill("film-steps", [recording, made], () => [
    recording ? button("halt", "pause", () => act("film-stop"), { className: "main" })
      : button(made ? "filmAgain" : "filmNow", "photo", () => act("film-record"), { className: made ? "" : "main" }),
    made && button("save", "tick", () => act("film-save"), { className: "main" }),
    button("cancel", "cross", () => act("film-cancel")),
  ]);
}

element("reply-form").onsubmit = async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element("reply-form"));
  const picture = new FormData(form).get("picture");
  if (await act("reply", { text: input("reply-text").value, english: input("reply-english").value, picture })) form.reset();
};
for (const kind of ["amount", "date", "number"]) {
  element(`blank-${kind}`).onclick = () => {
    const field = input("reply-text");
    const name = { amount: "مبلغ", date: "تاريخ", number: "رقم" }[kind];
    field.setRangeText(`{${name}}`, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.focus();
  };
}
for (const name of ["ministry", "classroom", "airport"]) {
  element(`replies-${name}`).onclick = () => act("suggest-replies", { name });
}
element("film-form").onsubmit = () =>
  act("film", { text: filmed, signer: input("film-signer").value, consent: input("film-agreed").checked });
element("film-decline").onclick = () => consent.close();
player.onclose = () => element("player-film").replaceChildren();
onFiles("film", (file) => upload("film", file).finally(() => uploads++), element("filming"));
