// What the counter sees and makes of it now, its health, and a file to try.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { badge, emptyState, facts, percent, row, typed } from "../../../internal/web/page/parts.js";
import { dropInto, onFiles, reasonOf } from "../../../internal/web/page/request.js";
import { upload } from "./api.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Answer, Book, Health, View} from "./api.js" */

/** Below so many frames a second, signs are missed. */
export const SLOW = 8;

/** @type {(answer: Answer) => Child[]} */
const describe = ({ outcome, candidates, words }) => [
  badge(outcome === "sure" ? "good" : "warn", word(outcome)),
  ...(words.length > 1 ? words : candidates).map(({ text, confidence }) =>
    row(
      make("span", { className: "grow" }, typed(text || "؟")),
      make("meter", { value: confidence, ariaLabel: text }),
      percent(confidence))),
];

/** @param {Health} health */
export function cameraBadge({ state, stats }) {
  if (state === "fault") return badge("bad", word("fault"));
  if (!stats.effort) return badge("warn", word("measuring"));
  const fps = Math.round(stats.camera_fps);
  return fps < SLOW ? badge("bad", word("slowCamera", { fps })) : badge("good", word("goodCamera", { fps }));
}

/** @param {Health} health */
function healthOf(health) {
  const { stats, display, hint } = health;
  return facts({
    camera: cameraBadge(health),
    thePicture: hint && badge("warn", word(hint)),
    board: stats.effort && (stats.effort === "full" ? badge("good", word("keepsUp")) : badge("warn", word("strained"))),
    heat: Boolean(stats.celsius) && `${Math.round(stats.celsius ?? 0)}°`,
    display: display ? badge("good", word("connected")) : badge("bad", word("notConnected")),
    unspoken: stats.unspoken > 0 && String(stats.unspoken),
  });
}

/** @type {(book: Book, view: View) => void} */
export function showLive(_, { answer, health }) {
  fill("answer", answer, () => (answer ? describe(answer) : [emptyState("noAnswerYet")]));
  fill("health", health, () => [healthOf(health)]);
}

/** @type {(file: File) => Promise<Child[]>} */
async function tryFile(file) {
  try {
    /** @type {Answer[]} */
    const answers = await upload("try", file, { mirrored: String(input("try-mirrored").checked) });
    return answers.length > 0 ? answers.flatMap(describe) : [badge("plain", word("noSigning"))];
  } catch (error) {
    return [badge("bad", reasonOf(error))];
  }
}

onFiles(input("try-file"), async (files) => {
  for (const file of files) {
    element("results").prepend(make("li", { className: "stack" }, make("strong", {}, typed(file.name)), ...(await tryFile(file))));
  }
});
dropInto(element("trying"), input("try-file"));
