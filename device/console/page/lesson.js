// Asks who is to teach one entry, before the camera or from videos.

import { dialog, element, fill, input } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { clearRefusals, dropInto, onFiles, onSubmit, Refusal } from "../../../internal/web/page/request.js";
import { send } from "./api.js";
import { addVideos } from "./videos.js";

/** @import {Words} from "./api.js" */

/** @type {Words & {id?: string}} */
let taught = { text: "" };

/** @param {Words & {id?: string}} words */
export function openLesson(words) {
  taught = words;
  clearRefusals();
  input("lesson-shared").checked = false; // Each signer agrees for themselves.
  fill("lesson-title", words.text, () => [words.text]);
  fill("lesson-report", "", () => []);
  dialog("lesson").showModal();
}

onSubmit(element("lesson-form"), async () => {
  const { text, english, speech, kind } = taught;
  const only = { text, english, speech, kind };
  await send("run", { signer: input("lesson-signer").value, shared: input("lesson-shared").checked, only });
  dialog("lesson").close();
});
onFiles(input("videos"), (files) => {
  const signer = input("lesson-signer").value;
  if (!signer.trim()) throw new Refusal(word("nameFirst"));
  const [shared, mirrored] = ["lesson-shared", "lesson-mirrored"].map((id) => String(input(id).checked));
  return addVideos(files, { signer, entry: taught.id ?? "", text: taught.text, shared, mirrored }, "lesson-report");
});
dropInto(element("lesson"), input("videos"));
element("lesson-close").onclick = () => dialog("lesson").close();
