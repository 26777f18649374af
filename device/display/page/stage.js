// The visitor's side of the conversation: what was said, what is being composed, and the choices.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { choicesOf, lineOfWords, previewOf, spellingOf } from "./draft.js";
import { touch } from "./link.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Counter, Turn} from "./link.js" */

const LONG = 24; // characters

/** @type {(turn: Turn) => Child} */
function spokenMark({ spoken, retracted }) {
  if (spoken === undefined || retracted) return false;
  return make("span", { className: spoken ? "good" : "bad" }, icon(spoken ? "say" : "warning"), word(spoken ? "spoken" : "unspoken"));
}

/** @type {(counter: Counter, turn: Turn, retractable: boolean) => HTMLElement} */
function card(counter, turn, retractable) {
  const { id, from, text, english, raw, retracted } = turn;
  const labelled = from === "staff" || from === "caption";
  return make("li", { className: from },
    make("div", {},
      labelled && make("small", {}, word(from)),
      make(retracted ? "del" : "p", { className: text.length > LONG ? "text long" : "text", dir: "auto" }, text),
      english && make("p", { className: "english", lang: "en", dir: "ltr" }, english),
      raw && make("small", {}, `${word("raw")}: `, make("bdi", {}, raw)),
      make("div", { className: "row" },
        spokenMark(turn),
        retractable && button("retract", "cross", () => touch(counter, "retract", { id }), { className: "bad" }),
        from === "staff" && button("reread", "eye", () => touch(counter, "reread", { id })))));
}

/**
 * Returns what helps a visitor who is not getting through: the cause, and the other ways.
 * @type {(counter: Counter, otherWays: () => HTMLElement[]) => Child[]}
 */
function helpOf({ state, again, why, words, preview, failures = 0 }, otherWays) {
  if (state === "fault" || state === "offline") {
    return [make("p", { className: "text long" }, word("typeInstead")), make("div", { className: "row" }, ...otherWays())];
  }
  const asked = again && !words && !preview; // A line marks its own open places.
  const stuck = failures >= 2;
  return [
    asked && make("p", { className: "text long" }, icon("again"), word("again")),
    again && !preview && why && make("p", { className: "why" }, word(`why-${why}`)),
    stuck && make("p", {}, word("help")),
    stuck && make("div", { className: "row" }, ...otherWays()),
  ];
}

/**
 * Returns the question whether the site may keep a sign. Nothing is kept unless the visitor touches yes.
 * @type {(counter: Counter) => Child[]}
 */
function giftQuestion(counter) {
  const text = counter.gift;
  if (!text) return [];
  return [
    make("p", {}, word("gift", { text })),
    make("small", {}, word("giftTerms")),
    make("div", { className: "row" },
      button("giftNo", "cross", () => touch(counter, "give", { on: false, text })),
      button("giftYes", "tick", () => touch(counter, "give", { on: true, text }))),
  ];
}

/** Shows the newest thing. One that is taller than the stage is shown from its start. */
function scrollToNewest() {
  const stage = element("stage");
  const newest = [...stage.querySelectorAll("#turns > li, .draft.filled, #again.filled")].at(-1);
  stage.scrollTop = stage.scrollHeight;
  const above = stage.getBoundingClientRect().top - (newest?.getBoundingClientRect().top ?? Number.POSITIVE_INFINITY);
  if (above > 0) stage.scrollTop -= above;
}

/** @type {(counter: Counter, otherWays: () => HTMLElement[]) => void} */
export function showStage(counter, otherWays) {
  const { visit, state, turns, reply, preview, words, refined, waits, shake, letters, choices, offers } = counter;
  const mine = turns.filter(({ from }) => from === "visitor").slice(-2);
  const shown = turns.filter(({ id }) => id !== reply?.id);
  const blind = state === "fault" || state === "offline";
  const help = [blind, counter.again, counter.why, !words, !preview, (counter.failures ?? 0) >= 2];
  const changes = [
    fill("turns", [visit, shown, reply?.id], () => shown.map((turn) => card(counter, turn, mine.includes(turn) && !turn.retracted))),
    fill("words", [visit, words, refined, waits, shake, offers], () => lineOfWords(counter)),
    fill("spelling", [visit, letters], () => spellingOf(counter)),
    fill("preview", preview, () => previewOf(counter)),
    fill("again", [visit, help], () => helpOf(counter, otherWays)),
    fill("gift", [visit, counter.gift], () => giftQuestion(counter)),
    fill("choices", [visit, choices, words, shake, offers, preview, counter.why], () => (preview ? [] : choicesOf(counter))),
  ];
  const untouched = !reply && !document.querySelector("#stage > .filled, #choices.filled");
  document.body.classList.toggle("idle", untouched && (state === "empty" || state === "ready"));
  document.body.classList.toggle("choosing", element("choices").hasChildNodes());
  document.body.classList.toggle("replied", Boolean(reply));
  document.body.classList.toggle("composing", document.querySelector(".draft.filled, #again.filled") !== null);
  if (changes.includes(true)) scrollToNewest();
}
