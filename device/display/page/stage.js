// The visitor's side of the conversation: what was said, what is being composed, and the choices.

import { button, element, fill, icon, make } from "./dom.js";
import { film, tile } from "./gallery.js";
import { touch } from "./link.js";
import { word } from "./words.js";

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

/** @type {(counter: Counter, line: string, parts: string[], note: string, ...more: import("./dom.js").Child[]) => HTMLElement[]} */
function draft(counter, line, parts, note, ...more) {
  /** @type {(action: string, index?: number) => () => void} */
  const edit = (action, index) => () => touch(counter, "edit", { line, action, index });
  const chips = parts.map((part, i) =>
    make("button", { type: "button", ariaLabel: `${word("remove")} ${part}`, onclick: edit("remove", i) }, part.trim() || "\u00a0"));
  return [
    make("div", { className: "chips", dir: parts.every((part) => /^\p{Nd}+$/u.test(part)) ? "ltr" : "rtl", lang: "ar" }, ...chips),
    make("div", { className: "row" }, ...more,
      button("say", "say", edit("say"), { className: "main", disabled: parts.includes(GAP) }),
      line === "spelling" && button("space", "", edit("space")), button("clear", "cross", edit("clear"))),
    make("small", {}, word(note)),
  ];
}

/** @type {(counter: Counter, otherWays: () => HTMLElement[]) => void} */
export function showStage(counter, otherWays) {
  const { visit, turns, keep, again, words, refined, waits, letters, spelling, choices, failures = 0, state } = counter;
  const mine = turns.findLast(({ from }) => from === "visitor"), theirs = turns.findLast(({ from }) => from === "staff");
  const shown = turns.filter((turn) => keep || turn === mine || turn === theirs || turn === turns.at(-1));
  const stuck = failures >= 2;
  const changes = [
    fill("turns", [visit, shown], () => shown.map((turn) => card(counter, turn, turn === mine && !turn.retracted))),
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

  const offered = state === "signing" ? undefined : choices; // the mirror is needed to sign again
  fill("choices", [visit, offered], () => offered ? [
    make("div", { className: "row" }, make("h2", {}, word("choices")), button("none", "cross", () => touch(counter, "choose"))),
    make("div", { className: "tiles" }, ...offered.map((entry) => tile(counter, entry, () => touch(counter, "choose", { entry: entry.id })))),
  ] : []);
}
