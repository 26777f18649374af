// The conversation as staff see it, with what the visitor has on their screen.

import { button, element, fill, icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { staffTouch } from "./link.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Turn} from "./link.js" */
/** @import {Desk, Earlier} from "./staff.js" */

/** @type {(desk: Desk, turn: Turn) => HTMLElement} */
function sight(desk, { id, seen, signed }) {
  if (seen) return make("small", { className: "good" }, icon("eye"), word("seen"), signed && ` · ${word("signed")}`);
  return make("small", { className: "waiting" }, icon("clock"), word(desk.reply === id ? "showing" : "unseen"));
}

/** @type {(desk: Desk, turn: Turn) => HTMLElement} */
function card(desk, turn) {
  const { id, from, text, english, raw, spoken, retracted } = turn;
  const repeatable = (from === "visitor" || from === "notice") && !retracted;
  return make("li", { className: from },
    make("div", {},
      make("small", {}, word(from)),
      make(retracted ? "del" : "p", { className: "text", dir: "auto" }, text),
      english && make("small", { lang: "en" }, make("bdi", {}, english)),
      raw && make("small", {}, `${word("raw")}: `, make("bdi", {}, raw)),
      from === "staff" && sight(desk, turn),
      (retracted || spoken === false) &&
        make("span", { className: "bad" }, icon("warning"), word(retracted ? "retracted" : "staff-unspoken"))),
    repeatable && button("repeat", "say", () => staffTouch(desk, "repeat", { id })));
}

/** @type {(desk: Desk, visit: Earlier) => HTMLElement} */
function earlierVisit(desk, { id, turns, spelling }) {
  /** @type {(turn: Turn) => HTMLElement} */
  const line = ({ from, text, retracted }) => make("p", {}, `${word(from)}: `, make(retracted ? "del" : "bdi", {}, text));
  return make("div", {},
    ...(turns ?? []).map(line),
    spelling && make("p", {}, `${word("spelling")}: `, make("bdi", {}, spelling)),
    make("div", { className: "row" },
      make("small", {}, word("earlier")),
      turns?.length > 0 && button("giveBack", "again", () => staffTouch(desk, "giveback", { id }))));
}

/** @type {(desk: Desk) => Child[]} */
function progressOf({ spelling, shake, failures = 0 }) {
  return [
    spelling && make("small", {}, word("spelling")),
    spelling && make("p", { className: "text", dir: "auto" }, spelling),
    shake && make("span", { className: "held" }, icon("warning"), word("staff-shake")),
    failures >= 2 && make("span", { className: "bad" }, icon("warning"), word("struggling")),
  ];
}

/** @param {Desk} desk */
export function showConversation(desk) {
  const { name, visit, turns, earlier = [], spelling, shake, failures = 0, screen, reply } = desk;
  const cards = () => (turns.length > 0 ? turns.map((turn) => card(desk, turn)) : [make("li", { className: "none" }, word("silence"))]);
  const changes = [
    fill("earlier", [name, earlier], () => earlier.map((ended) => earlierVisit(desk, ended))),
    fill("turns", [name, visit, turns, reply], cards),
    fill("spelling", [spelling, shake, failures >= 2], () => progressOf(desk)),
  ];
  fill("screen", [screen, Boolean(reply)], () =>
    screen ? [icon("eye"), `${word("screen")} ${word(`screen-${screen}`)}`, reply && ` ${word("screen-reply")}`] : []);
  if (changes.includes(true)) element("stage").scrollTop = element("stage").scrollHeight;
}
