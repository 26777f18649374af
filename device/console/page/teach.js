// The list of sentences to teach, and the lesson that teaches one.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { act, input, onFiles, upload } from "./api.js";
import { onSound } from "./sound.js";

/** @import {Book, Lesson, Words} from "./api.js" */

const FIELDS = /** @type {const} */ (["text", "english", "speech", "kind"]);
const SIGNERS = 3, LISTED = 100;

/** @type {(form: string) => Words} */
export const readWords = (form) => /** @type {Words} */ (Object.fromEntries(FIELDS.map((name) => [name, input(`${form}-${name}`).value])));

/** @type {(form: string, words: Words) => void} */
export function writeWords(form, words) {
  for (const name of FIELDS) {
    const field = input(`${form}-${name}`);
    field.value = field.dataset.given = words[name] ?? (name === "kind" ? "sentence" : "");
  }
}

/** @param {Words} words */
export function prepare(words) {
  writeWords("new", words);
  location.hash = "teach";
  setTimeout(() => input("new-signer").select());
}

/** @param {Book} book */
export function showPlanned({ planned, signers }) {
  fill("planned", planned, () => planned.slice(0, LISTED).map((words) =>
    make("li", {},
      make("button", { type: "button", className: "grow", onclick: () => prepare(words) }, make("bdi", {}, words.text), make("small", { lang: "en" }, words.english)),
      button("remove", "cross", () => act("unplan", words)))));
  element("count").textContent = String(planned.length);
  fill("names", signers, () => signers.map((value) => make("option", { value })));
}

let open = false;

/** @param {Lesson} [lesson] */
export function showLesson(lesson) {
  element("lesson").hidden = !lesson;
  element("planning").hidden = Boolean(lesson);
  if (lesson && !open) input("signer").value = lesson.signer;
  if (open && !lesson) {
    writeWords("new", { text: "" });
    dropSound();
  }
  open = Boolean(lesson);
  if (!lesson) return;

  const { text, takes, owed, signers, learnt, recorded, countdown } = lesson, filming = countdown !== undefined;
  fill("title", text, () => [text]);
  fill("takes", takes, () => takes.map(({ signer, verdict, detail }, index) =>
    make("li", {},
      make("bdi", {}, signer),
      make("span", { className: `grow ${verdict === "good" ? "good" : "bad"}` },
        icon(verdict === "good" ? "tick" : "warning"), word(verdict), detail && make("bdi", {}, detail)),
      button("remove", "cross", () => act("drop", { index })))));
  const names = takes.map(({ signer }) => signer);
  fill("consents", takes, () => (lesson.fleet ? [...new Set(names)] : []).map((name) => {
    const checked = takes.every(({ signer, shared }) => shared || signer !== name);
    const onchange = () => act("share", { index: names.indexOf(name), shared: !checked });
    return make("label", { className: "row" }, make("input", { type: "checkbox", checked, onchange }), `${name}: ${word("consent")}`);
  }));
  fill("advice", [owed, signers, learnt, recorded], () => [
    make("p", {}, `${word("owed")}: ${owed} · ${word("signers")}: ${signers}/${SIGNERS}`, recorded && ` · ${word("recorded")}`),
    owed === 0 && signers < SIGNERS && make("p", {}, word("another")),
    learnt && make("p", { className: "good" }, icon("tick"), word("tryIt")),
  ]);
  fill("steps", [filming, owed, learnt, signers], () => [
    button(filming ? "halt" : "take", filming ? "pause" : "play", () => act(filming ? "halt" : "take"), { className: owed ? "main" : "" }),
    button(learnt ? "save" : "learn", "tick", () => act(learnt ? "save" : "learn"), { className: owed && !learnt ? "" : "main", disabled: !signers }),
    button("cancel", "cross", () => act("cancel")),
  ]);
}

element("new").onsubmit = (event) => {
  event.preventDefault();
  act("lesson", { ...readWords("new"), signer: input("new-signer").value });
};
for (const form of ["new", "edit"]) { // or a new text would be shown, and the old one spoken
  element(`${form}-text`).oninput = () => {
    for (const field of [input(`${form}-speech`), input(`${form}-english`)]) {
      if (field.value === field.dataset.given) field.value = field.dataset.given = "";
    }
  };
}
element("signer").oninput = () => input("signer").value.trim() && act("signer", { signer: input("signer").value });
element("add").onclick = async () => {
  if (await upload("list", new File([input("paste").value], "list.tsv"))) input("paste").value = "";
};
for (const name of ["ministry", "classroom", "airport"]) element(name).onclick = () => act("suggest", { name });
onFiles("list", (file) => upload("list", file), element("planning"));
onFiles("take", (file) => upload("take", file), element("lesson"));
const dropSound = onSound("record", (recording) => act("recording", { recording }));
