// The visitor's side of the conversation: what was said, what is being composed, and the choices.

import { button, element, fill, icon, make } from "../../web/page/dom.js";
import { word } from "../../web/page/language.js";
import { choicesOf, lineOfWords, previewOf, spellingOf } from "./draft.js";
import { film } from "./gallery.js";
import { touch } from "./link.js";

/** @import {Counter, Turn} from "./link.js" */

const LONG = 24; // characters

/** @type {(counter: Counter, turn: Turn, retractable: boolean) => HTMLElement} */
function card(counter, { id, from, text, english, raw, guide, spoken, retracted }, retractable) {
  const words = make("div", {},
    from === "staff" && make("small", {}, word("staff")),
    make(retracted ? "del" : "p", { className: text.length > LONG ? "text long" : "text", dir: "auto" }, text),
    english && make("p", { className: "english", lang: "en", dir: "ltr" }, english),
    raw && make("small", {}, `${word("raw")}: `, make("bdi", {}, raw)),
    make("div", { className: "row" },
      spoken !== undefined && !retracted &&
        make("span", { className: spoken ? "good" : "bad" }, icon(spoken ? "say" : "warning"), word(spoken ? "spoken" : "unspoken")),
      retractable && button("retract", "cross", () => touch(counter, "retract", { id }), { className: "bad" })));
  return make("li", { className: from }, guide && film(counter, guide), words);
}

/** @type {(counter: Counter, otherWays: () => HTMLElement[]) => void} */
export function showStage(counter, otherWays) {
  const { visit, turns, keep, preview, words, refined, waits, shake, letters, choices, offers, failures = 0 } = counter;
  const again = counter.again && !words && !preview; // A line marks its own open places.
  const mine = turns.filter(({ from }) => from === "visitor").slice(-2), theirs = turns.findLast(({ from }) => from === "staff");
  const shown = turns.filter((turn) => keep || mine.includes(turn) || turn === theirs || turn === turns.at(-1));
  const stuck = failures >= 2;
  const changes = [
    fill("turns", [visit, shown], () => shown.map((turn) => card(counter, turn, mine.includes(turn) && !turn.retracted))),
    fill("words", [visit, words, refined, waits, shake, offers], () => lineOfWords(counter)),
    fill("spelling", [visit, letters], () => spellingOf(counter)),
    fill("preview", preview, () => previewOf(counter)),
    fill("again", [again, stuck], () => [
      again && make("p", { className: "text long" }, icon("again"), word("again")),
      stuck && make("p", {}, word("help")), stuck && make("div", { className: "row" }, ...otherWays()),
    ]),
  ];
  if (changes.includes(true)) element("stage").scrollTop = element("stage").scrollHeight;

  fill("choices", [visit, choices, words, shake, offers, preview], () => (preview ? [] : choicesOf(counter)));
}
