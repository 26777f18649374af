// The visitor's side of the conversation: what was said, what is being composed, and the choices.

import { button, element, fill, icon, make } from "../../web/page/dom.js";
import { word } from "../../web/page/language.js";
import { film, tile } from "./gallery.js";
import { touch } from "./link.js";

/** @import {Counter, Turn} from "./link.js" */

const LONG = 24; // characters
const GAP = "؟";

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

/** @type {(counter: Counter, line: string, parts: string[], note: string, ...more: import("../../web/page/dom.js").Child[]) => HTMLElement[]} */
function draft(counter, line, parts, note, ...more) {
  /** @type {(action: string, text?: string, index?: number) => () => void} */
  const edit = (action, text, index) => () => touch(counter, "edit", { line, action, text, index });
  const chips = parts.map((part, i) =>
    make("button", { type: "button", ariaLabel: `${word("remove")} ${part}`, onclick: edit("remove", part, i) }, part.trim() || "\u00a0"));
  return [
    make("div", { className: "chips", dir: parts.every((part) => /^\p{Nd}+$/u.test(part)) ? "ltr" : "rtl", lang: "ar" }, ...chips),
    make("div", { className: "row" }, ...more,
      button("say", "say", edit("say", counter.refined), { className: "main", disabled: parts.includes(GAP) }),
      line === "spelling" && button("space", "", edit("space")), button("clear", "cross", edit("clear"))),
    make("small", {}, word(note)),
  ];
}

/** @type {(counter: Counter, otherWays: () => HTMLElement[]) => void} */
export function showStage(counter, otherWays) {
  const { visit, turns, keep, again, words, refined, waits, letters, spelling, choices, failures = 0 } = counter;
  const mine = turns.filter(({ from }) => from === "visitor").slice(-2), theirs = turns.findLast(({ from }) => from === "staff");
  const shown = turns.filter((turn) => keep || mine.includes(turn) || turn === theirs || turn === turns.at(-1));
  const stuck = failures >= 2;
  const changes = [
    fill("turns", [visit, shown], () => shown.map((turn) => card(counter, turn, mine.includes(turn) && !turn.retracted))),
    fill("words", [visit, words, refined, waits], () =>
      words ? draft(counter, "words", words, waits ? "waits" : "soon", refined && make("p", { className: "joined", dir: "rtl" }, refined)) : []),
    fill("spelling", [visit, letters], () =>
      letters ? draft(counter, "spelling", letters, "spelled", make("p", { className: "joined", dir: "auto" }, spelling)) : []),
    fill("again", [again, stuck], () => [
      again && make("p", { className: "text long" }, icon("again"), word("again")),
      stuck && make("p", {}, word("help")), stuck && make("div", { className: "row" }, ...otherWays()),
    ]),
  ];
  if (changes.includes(true)) element("stage").scrollTop = element("stage").scrollHeight;

  fill("choices", [visit, choices], () => choices ? [
    make("div", { className: "row" }, make("h2", {}, word("choices")), button("none", "cross", () => touch(counter, "choose"))),
    make("div", { className: "tiles" }, ...choices.map((entry) => tile(counter, entry, () => touch(counter, "choose", { entry: entry.id })))),
  ] : []);
}
