// Films the site's interpreter signing a prepared reply.

import { dialog, element, fill, input } from "../../../internal/web/page/dom.js";
import { filmAt, RATE } from "../../../internal/web/page/film.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm } from "../../../internal/web/page/notice.js";
import { action, badge, duration } from "../../../internal/web/page/parts.js";
import { dropInto, onFiles, onSubmit } from "../../../internal/web/page/request.js";
import { change, send, upload } from "./api.js";

/** @import {Book, View} from "./api.js" */

let filmed = ""; // the reply that consent is being asked for
let uploads = 0; // One file may take the place of another of the same length.

/** @param {string} text */
export function askConsent(text) {
  filmed = text;
  input("film-agreed").checked = false; // It is given for each film.
  dialog("film-consent").showModal();
}

/**
 * Does something that drops the film, but asks first if there is one.
 * @type {(action: string, hasFilm: boolean) => unknown}
 */
function dropping(action, hasFilm) {
  const work = () => send(action);
  return hasFilm ? confirm({ title: word("unsaved"), says: [word("unsavedFilm")], yes: "discard", work }) : work();
}

/** @type {(book: Book, view: View) => void} */
export function showFilming(_, { filming }) {
  if (!filming) return;
  const { reply, countdown, frames } = filming;
  const recording = countdown !== undefined;
  const made = !recording && frames > 0;
  fill("film-title", reply, () => [reply]);
  fill("film-preview", [made && frames, uploads], () => [made && filmAt("film")]);
  fill("film-cue", [countdown, Math.round(frames / RATE)], () => [
    countdown === 0 && badge("good", word("filmingNow")),
    Boolean(countdown) && badge("warn", word("cue-countdown", { seconds: countdown })),
    frames > 0 && badge("plain", duration(frames / RATE)),
  ]);
  fill("film-steps", [recording, made, frames > 0], () => [
    recording && action("stop", "pause", () => send("film-stop"), "main"),
    made && action("save", "tick", () => change("film-save"), "main"),
    !recording && action(made ? "filmAgain" : "filmNow", "photo", () => dropping("film-record", made), made ? "" : "main"),
    action("cancel", "cross", () => dropping("film-cancel", frames > 0)),
  ]);
}

onSubmit(element("film-form"), async () => {
  await send("film", { text: filmed, signer: input("film-signer").value, consent: input("film-agreed").checked });
  dialog("film-consent").close();
});
element("film-decline").onclick = () => dialog("film-consent").close();
onFiles(input("film"), async ([file]) => {
  await upload("film", file, { mirrored: String(input("film-mirrored").checked) });
  uploads++;
});
dropInto(element("page-film"), input("film"));
